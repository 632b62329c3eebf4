// The kill matrix: a row for each relation that held, and a column for each mutant that counts.

const matrixHeader = 22;
const matrixRow = 22;

/** The fewer relations kill a mutant, the more each of them matters, and the darker its cell. */
function killCell(mutant, x, y, width) {
  return svg("rect", {
    class: "kill", x, y, width: width - 2, height: matrixRow - 2, rx: 2,
    "fill-opacity": (0.2 + 0.8 / mutant.killedBy.length).toFixed(2),
  });
}

function matrixColumns(mutants, rowOf, width) {
  const height = rowOf.size * matrixRow;
  let labelEnd = 0;
  return mutants.map((mutant, column) => {
    const x = column * width;
    const startsLine = column === 0 || placeOf(mutants[column - 1]) !== placeOf(mutant);
    const hasLabel = startsLine && x >= labelEnd;
    if (hasLabel) {
      labelEnd = x + 7 * String(mutant.line).length + 6;
    }
    return [
      hasLabel && svg("text", { x: x + 1, y: matrixHeader - 7 }, String(mutant.line)),
      svg("rect", {
        class: `column ${mutant.result}`, x, y: matrixHeader, width: width - 2, height: height - 2, rx: 2,
      }),
      mutant.killedBy.filter((index) => rowOf.has(index)).map((index) =>
        killCell(mutant, x, matrixHeader + rowOf.get(index) * matrixRow, width)),
    ];
  });
}

/** A cursor that follows the pointer and the arrow keys, and tells `describe` where it is. */
function addCursor(drawing, columns, rows, width, describe) {
  const cursor = svg("rect", { class: "cursor", width, height: matrixRow, rx: 3, visibility: "hidden" });
  let at = [0, 0];
  const moveTo = (column, row) => {
    at = [Math.min(Math.max(column, 0), columns - 1), Math.min(Math.max(row, 0), rows - 1)];
    const place = { x: at[0] * width - 1, y: matrixHeader + at[1] * matrixRow - 1 };
    fill(cursor, { ...place, visibility: "visible" }, []);
    describe(...at);
  };
  const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  fill(drawing, {
    onfocus: () => moveTo(...at),
    onpointermove: (event) => {
      const box = drawing.getBoundingClientRect();
      moveTo(Math.floor((event.clientX - box.left) / width),
        Math.floor((event.clientY - box.top - matrixHeader) / matrixRow));
    },
    onkeydown: (event) => {
      if (steps[event.key] && !event.altKey) {
        event.preventDefault();
        moveTo(at[0] + steps[event.key][0], at[1] + steps[event.key][1]);
        cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
      }
    },
  }, [cursor]);
}

function matrixSection(detail) {
  const mutants = (detail.mutants ?? [])
    .filter((mutant) => mutant.result === "killed" || mutant.result === "survived")
    .sort((a, b) => compareKeys(a.file, b.file) || a.line - b.line || (a.begin ?? 0) - (b.begin ?? 0));
  const rows = detail.relations.map((relation, index) => ({ ...relation, index }))
    .filter((relation) => relation.killed !== undefined)
    .sort((a, b) => b.killed - a.killed);
  if (mutants.length === 0 || rows.length === 0) {
    return null;
  }

  const width = Math.min(Math.max(Math.floor(640 / mutants.length), 12), 30);
  const drawing = svg("svg", {
    class: "matrix", width: mutants.length * width + 16, height: matrixHeader + rows.length * matrixRow,
    tabindex: 0, role: "application", "aria-label": "Kill matrix. The arrow keys move through it.",
  }, matrixColumns(mutants, new Map(rows.map((row, position) => [row.index, position])), width));
  const caption = el("p", { class: "caption muted", role: "status" },
    "Each column is a mutant, under its line number. Point at a cell, or use the arrow keys.");
  addCursor(drawing, mutants.length, rows.length, width, (column, row) => {
    const mutant = mutants[column];
    replaceContent(caption, el("code", {}, rows[row].statement),
      mutant.killedBy.includes(rows[row].index) ? " kills " : " misses ",
      `“${mutant.description}” at ${placeOf(mutant)} `, chip(mutant.result));
  });

  const labels = el("div", { class: "matrix-labels" },
    el("div", { class: "muted" }, el("span"), "kills"),
    rows.map((row) => el("div", { title: row.statement, class: row.selected && "chosen" },
      el("code", {}, row.statement), el("span", { class: "muted" }, String(row.killed)))));
  return section("Kill matrix",
    legend([["heat-high", "killed by this alone"], ["heat-low", "by others too"],
      ["missed", "survived"]]),
    el("div", { class: "panel" },
      el("div", { class: "matrix-frame" }, labels, el("div", { class: "scroll" }, drawing)), caption));
}
