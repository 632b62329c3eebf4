// Shows the view that the address names, so that Back and bookmarks work.

function startReport() {
  const run = readData("run");
  showMasthead(run.command, run.shards > 1 && `shard ${run.shard} of ${run.shards}`,
    run.command !== "predict" && `seed ${run.seed}`, `version ${run.version}`);
  const title = document.title;
  const home = overview(run);
  const opened = el("div");
  replaceContent(document.getElementById("view"), home, opened);

  // The overview is only hidden, so that it keeps its filter, order and place.
  let homePlace = { scroll: 0, focus: null };
  history.scrollRestoration = "manual";
  function route() {
    const row = run.functions[location.hash.match(/^#function-(\d+)$/)?.[1]];
    if (!home.hidden) {
      homePlace = { scroll: scrollY, focus: document.activeElement };
    }
    home.hidden = Boolean(row);
    replaceContent(opened, row && functionView(run, row.index));
    document.title = row ? `${row.name} · ${title}` : title;
    (row ? opened.querySelector("h1") : homePlace.focus)?.focus({ preventScroll: true });
    scrollTo(0, row ? 0 : homePlace.scroll);
  }
  addEventListener("hashchange", route);
  route();

  const shortcuts = {
    "/": () => document.getElementById("search").focus(),
    n: () => opened.querySelector("[rel=next]")?.click(),
    p: () => opened.querySelector("[rel=prev]")?.click(),
    Escape: () => opened.querySelector("nav a")?.click(),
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
