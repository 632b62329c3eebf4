// The kill matrix: a row for each relation that held, and a column for each mutant that counts.
// Each row is a label and a strip of cells, so that a narrow window can put one above the other.

/** In pixels. Strips grow up to the widest, and scroll below the narrowest. */
const widestCell = 30;
const narrowestCell = matchMedia("(any-pointer: coarse)").matches ? 24 : 14;

/** In a strip, each cell is one unit square. */
const cellBox = (column) => ({ x: column + 0.06, y: 0.05, width: 0.88, height: 0.9 });

function cellsPath(mutants, result) {
  return mutants.map((mutant, column) => {
    const { x, y, width, height } = cellBox(column);
    return mutant.result === result ? `M${x} ${y}h${width}v${height}h${-width}z` : "";
  }).join("");
}

/** The relations that held. `own` has the mutants that a kept one kills, and no other kept one. */
function matrixRows(detail, mutants) {
  const keepersOf = (mutant) => mutant.killedBy.filter((index) => detail.relations[index].selected);
  const rows = detail.relations.map((relation, index) => ({ ...relation, index, own: new Set() }));
  for (const mutant of mutants) {
    const keepers = keepersOf(mutant);
    if (keepers.length === 1) {
      rows[keepers[0]].own.add(mutant);
    }
  }
  return rows.filter((row) => row.killed !== undefined)
    .sort((a, b) => Boolean(b.selected) - Boolean(a.selected) || b.killed - a.killed);
}

function matrixAdvice(rows, mutants) {
  const kept = new Set(rows.filter((row) => row.selected).map((row) => row.index));
  const killed = mutants.filter((mutant) => mutant.result === "killed");
  const covered = killed.filter((mutant) => mutant.killedBy.some((index) => kept.has(index))).length;
  const survivors = mutants.length - killed.length;
  return el("p", { class: "caption above advice" },
    kept.size > 0 && [
      el("b", {}, `Keep ${withCommas(kept.size)} of these ${counted(rows.length, "relation")}.`),
      kept.size === 1 ? " It kills " : " Together they kill ",
      covered === killed.length ? `every mutant that any relation kills (${withCommas(covered)}). `
        : `${withCommas(covered)} of the ${counted(killed.length, "mutant")} that any relation kills. `,
      el("code", {}, "metarel export --minimal"), " writes the tests. "],
    survivors > 0 && `Every relation misses ${withCommas(survivors)} of the ${counted(mutants.length, "mutant")}.`);
}

/** Each line's number stands over its first column, where there is room. */
function lineHeader(mutants) {
  const files = new Set(mutants.map((mutant) => mutant.file)).size;
  let labelEnd = 0;
  return el("div", { class: "matrix-row head" },
    el("div", { class: "matrix-label muted" }, "The mutant's line",
      files > 1 && `, in one of ${withCommas(files)} files`),
    el("div", { class: "strip" }, mutants.map((mutant, column) => {
      const startsLine = column === 0 || placeOf(mutants[column - 1]) !== placeOf(mutant);
      if (!startsLine || column * narrowestCell < labelEnd) {
        return null;
      }
      labelEnd = column * narrowestCell + 7 * String(mutant.line).length + 4;
      return el("span", { style: { left: `${100 * column / mutants.length}%` } }, String(mutant.line));
    })));
}

function matrixRow(row, mutants, grounds) {
  const strip = svg("svg", {
    class: "strip", viewBox: `0 0 ${mutants.length} 1`, preserveAspectRatio: "none",
  }, Object.entries(grounds).map(([result, d]) => svg("path", { class: `ground ${result}`, d })),
  mutants.map((mutant, column) => mutant.killedBy.includes(row.index) &&
    svg("rect", { class: `kill ${row.own.has(mutant) ? "own" : ""}`, ...cellBox(column) })));
  const tally = `kills ${withCommas(row.killed)}` +
    (row.selected ? `, ${withCommas(row.own.size)} lost without it` : "");
  return el("div", { class: "matrix-row" },
    el("div", { class: "matrix-label" },
      el("code", {}, row.statement), " ", el("span", { class: "muted" }, tally)),
    strip);
}

/** A cursor that follows the mouse, taps and the arrow keys, and tells `describe` where it is. */
function addCursor(matrix, columns, describe) {
  const strips = [...matrix.querySelectorAll("svg.strip")];
  const cursor = svg("rect", { class: "cursor", width: 1, height: 1 });
  const within = (index, count) => Math.min(Math.max(index, 0), count - 1);
  let at = [0, 0];
  const moveTo = (column, row) => {
    at = [within(column, columns), within(row, strips.length)];
    cursor.setAttribute("x", at[0]);
    if (cursor.parentNode !== strips[at[1]]) {
      strips[at[1]].append(cursor);
    }
    describe(...at);
  };
  strips.forEach((strip, row) => {
    const point = (event) => {
      const box = strip.getBoundingClientRect();
      moveTo(Math.floor(columns * (event.clientX - box.left) / box.width), row);
    };
    fill(strip, { onclick: point, onmousemove: point }, []);
  });
  const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  fill(matrix, {
    onfocus: () => matrix.matches(":focus-visible") && moveTo(...at),
    onkeydown: (event) => {
      if (steps[event.key] && !event.altKey) {
        event.preventDefault();
        moveTo(at[0] + steps[event.key][0], at[1] + steps[event.key][1]);
        cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
      }
    },
  }, []);
}

function matrixSection(detail) {
  const mutants = (detail.mutants ?? [])
    .filter((mutant) => mutant.result === "killed" || mutant.result === "survived")
    .sort((a, b) => compareKeys(a.file, b.file) || a.line - b.line || (a.begin ?? 0) - (b.begin ?? 0));
  const rows = matrixRows(detail, mutants);
  if (mutants.length === 0 || rows.length === 0) {
    return null;
  }

  const grounds = { killed: cellsPath(mutants, "killed"), survived: cellsPath(mutants, "survived") };
  const group = (title, members) => members.length > 0 && el("div", { class: "matrix-group" },
    el("h3", {}, title), lineHeader(mutants), members.map((row) => matrixRow(row, mutants, grounds)));
  const matrix = el("div", {
    class: "matrix scroll", tabindex: 0, role: "application",
    "aria-label": "Kill matrix. The arrow keys move through it.",
  }, group("Keep: the selected relations", rows.filter((row) => row.selected)),
  group("Not needed: these add no kill", rows.filter((row) => !row.selected)));
  matrix.style.setProperty("--narrowest", `${mutants.length * narrowestCell}px`);
  matrix.style.setProperty("--widest", `${mutants.length * widestCell}px`);

  const caption = el("p", { class: "caption muted", role: "status" },
    "Each column is a mutant. Point at a cell, tap it, or use the arrow keys.");
  addCursor(matrix, mutants.length, (column, row) => {
    const mutant = mutants[column];
    const kills = mutant.killedBy.includes(rows[row].index);
    caption.classList.add("pinned");
    replaceContent(caption, el("code", {}, rows[row].statement), kills ? " kills " : " misses ",
      `“${mutant.description}” at ${placeOf(mutant)}.`,
      !kills && (mutant.result === "survived" ? " So does every other." : " Another kills it."));
  });
  return section("Kill matrix",
    legend([["own", "kills, and no other kept relation does"], ["shared", "kills"],
      ["missed", "misses"], ["unkilled", "every relation misses"]]),
    el("div", { class: "panel" }, matrixAdvice(rows, mutants), el("div", {}, matrix, caption)));
}
