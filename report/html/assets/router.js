// Shows the view that the address names, so that Back and bookmarks work.

/** Gives each row an address that outlasts changes to the source and to the other functions. */
function assignAddresses(rows) {
  const uses = new Map();
  for (const row of rows) {
    const { name, file, symbol } = row;
    const parts = new URLSearchParams({ function: name, file, ...(symbol && { symbol }) });
    // A file that is compiled twice defines its functions twice.
    const copy = (uses.get(String(parts)) ?? 0) + 1;
    uses.set(String(parts), copy);
    row.address = `#${parts}${copy > 1 ? `&copy=${copy}` : ""}`.replaceAll("%2F", "/");
  }
}

/** The row that the address names, and a notice where the reader may have meant another. */
function findAddressed(rows) {
  const partsOf = (address) => new URLSearchParams(address.slice(1));
  const position = location.hash.match(/^#function-(\d+)$/)?.[1];
  if (position !== undefined) {
    return {
      row: rows[position],
      warning: notice("This link gives only a position in the report, which may now be another ",
        "function's. Links from the table name their function."),
    };
  }
  const wanted = partsOf(location.hash);
  if (!wanted.has("function")) {
    return {};
  }
  const namesakes = rows.filter((row) => row.name === wanted.get("function"));
  const row = namesakes.find(({ address }) => String(partsOf(address)) === String(wanted));
  return {
    row,
    warning: !row && notice("The function ", el("code", {}, wanted.get("function")),
      wanted.has("file") && ` of ${wanted.get("file")}`,
      " that this link names is not in this report.",
      namesakes.map((other) => [" It has ", functionLink(other, `one at ${placeOf(other)}`), "."])),
  };
}

function startReport() {
  const run = readData("run");
  showMasthead(run.command, run.shards > 1 && `shard ${run.shard} of ${run.shards}`,
    run.command !== "predict" && `seed ${run.seed}`, `version ${run.version}`);
  prepareRows(run.functions);
  assignAddresses(run.functions);
  const title = document.title;
  const view = document.getElementById("view");
  const isHome = () => !view.querySelector("nav");

  // The browser restores the place in a view that it returns to. A link to the table makes a new
  // entry in its history, which starts where the reader left the table.
  let homePlace = { scroll: 0 };
  function route() {
    if (isHome()) {
      const links = [...view.querySelectorAll("a")];
      homePlace = { scroll: scrollY, link: links.indexOf(document.activeElement) };
    }
    const isNew = choices.enter();
    const { row, warning } = findAddressed(run.functions);
    replaceContent(view, warning, row ? functionView(run, row) : overview(run));
    document.title = row ? `${row.name} · ${title}` : title;
    (row ? view.querySelector("h1") : view.querySelectorAll("a")[homePlace.link])
      ?.focus({ preventScroll: true });
    if (isNew) {
      scrollTo(0, row || warning ? 0 : homePlace.scroll);
    }
  }
  addEventListener("popstate", route);
  route();

  const follow = (selector) => view.querySelector(selector)?.click();
  const shortcuts = {
    "/": () => {
      if (!isHome()) {
        history.pushState(null, "", tableAddress);
        route();
      }
      document.getElementById("search").focus();
    },
    n: () => follow("[rel=next]"),
    p: () => follow("[rel=prev]"),
    Escape: () => follow("nav a"),
  };
  addEventListener("keydown", (event) => {
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
    if (isPlain && shortcuts[event.key] && !event.target.matches("input")) {
      event.preventDefault();
      shortcuts[event.key]();
    }
  });
}

startReport();
