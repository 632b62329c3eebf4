// A function's source, with its mutants marked.

/** Where several mutants share a token, it takes the colour of the first of these. */
const markOrder = ["survived", "killed", "crashed", "unchanged"];

function mutantList(detail, mutants) {
  return el("ul", { class: "mutants" }, mutants.map((mutant) => el("li", {},
    chip(mutant.result), " ", el("span", {}, mutant.description), " ",
    mutant.killedBy.length > 0 && el("span", { class: "muted" }, "by ",
      [...new Set(mutant.killedBy.map((index) => detail.relations[index].id))].join(", ")))));
}

/** Survivors are listed from the start. The line's button lists all of its mutants. */
function sourceRow(detail, place, [number, text], mutants, isFailing) {
  const isOpen = () => choices.get(`mutants.${place}`, false);
  mutants.sort((a, b) => markOrder.indexOf(a.result) - markOrder.indexOf(b.result));
  const survivors = mutants.filter((mutant) => mutant.result === "survived");
  const notes = el("div");
  const list = () => {
    const listed = isOpen() ? mutants : survivors;
    replaceContent(notes, listed.length > 0 && mutantList(detail, listed));
  };
  const counts = markOrder
    .map((name) => [name, mutants.filter((mutant) => mutant.result === name).length])
    .filter(([, count]) => count > 0);
  const summary = counts.map(([name, count]) => `${count} ${name}`).join(", ");
  const button = mutants.length > 0 && el("button", {
    "aria-expanded": String(isOpen()), "aria-label": `Mutants of line ${number}: ${summary}`, title: summary,
    onclick: () => {
      choices.set(`mutants.${place}`, !isOpen());
      button.setAttribute("aria-expanded", isOpen());
      list();
    },
  }, counts.map(([name, count]) => chip(name, String(count))));
  list();
  const marks = mutants.map((mutant) => ({ ...mutant, kind: mutant.result }));
  return el("tr", { class: isFailing && "failing" },
    el("td", { class: "gutter" }, button),
    el("td", { class: "line-number" }, String(number)),
    el("td", { class: "code" }, codeLine(text, marks), notes));
}

function groupByPlace(items) {
  const groups = new Map();
  for (const item of items) {
    const place = placeOf(item);
    groups.has(place) ? groups.get(place).push(item) : groups.set(place, [item]);
  }
  return groups;
}

function sourceSection(detail) {
  const mutants = groupByPlace(detail.mutants ?? []);
  const failing = groupByPlace(detail.findings.flatMap((finding) => finding.failingLines ?? []));
  const excerpts = detail.source.map(({ file, lines }) => [
    detail.source.length > 1 && el("div", { class: "file" }, file),
    el("table", { class: "source" }, el("tbody", {}, lines.map((line, index) => {
      const place = placeOf({ file, line: line[0] });
      const row = sourceRow(detail, place, line, mutants.get(place) ?? [], failing.has(place));
      row.classList.toggle("after-gap", index > 0 && lines[index - 1][0] + 1 < line[0]);
      mutants.delete(place);
      return row;
    }))),
  ]);
  const unplaced = [...mutants].map(([place, group]) =>
    [el("div", { class: "file" }, place), mutantList(detail, group)]);
  return section("Source",
    legend([
      ...(detail.mutants?.length ? mutantClasses.map((name) => [name, name]) : []),
      ...(failing.size ? [["failing", "only failing pairs reach it"]] : []),
    ]),
    scroller("Source", excerpts.length > 0 ? excerpts
      : el("p", { class: "muted padded" }, "The source file could not be read."), unplaced),
    detail.mutants?.length > 0 && footnote("The counts beside a line are its mutants. Press them for the list."));
}
