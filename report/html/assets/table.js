// The sortable table. A page has at most one.

function compareKeys(a, b) {
  return typeof a === "string" ? a.localeCompare(b, "en", { numeric: true }) : a - b;
}

/** In the order that the reader chose for the table. Rows whose key is null come last either way. */
function sortedRows(rows, columns) {
  const { title, sign } = choices.get("table.order", {});
  const column = columns.find((candidate) => candidate.title === title);
  return rows.map((row) => [column?.key(row) ?? null, row])
    .sort(([a], [b]) => (a === null || b === null ? (a === null) - (b === null) : sign * compareKeys(a, b)))
    .map(([, row]) => row);
}

/**
 * A table that sorts by any column and builds its rows a page at a time. A column has a `title`,
 * `cell(row)`, `key(row)` and perhaps a `kind`. In a narrow window each row becomes a card.
 */
function sortableTable(label, columns) {
  const pageSize = 100;
  const body = el("tbody");
  const more = el("button", { class: "more", onclick: addPage });
  let rows = [];
  let ordered = [];

  function buildRows() {
    const added = ordered.slice(body.children.length, choices.get("table.length", pageSize));
    body.append(...added.map((row) => el("tr", {}, columns.map((column) =>
      el("td", { class: column.kind, "data-title": column.title }, column.cell(row))))));
    const left = ordered.length - body.children.length;
    more.hidden = left === 0;
    more.textContent = `Show more (${withCommas(left)} left)`;
  }

  function addPage() {
    choices.set("table.length", body.children.length + pageSize);
    buildRows();
  }

  function show(newRows) {
    rows = newRows;
    ordered = sortedRows(rows, columns);
    const { title, sign } = choices.get("table.order", {});
    columns.forEach((column, index) => (column.title === title
      ? headers[index].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending")
      : headers[index].removeAttribute("aria-sort")));
    body.replaceChildren();
    buildRows();
  }

  function sortBy({ title, largestFirst }) {
    const earlier = choices.get("table.order", {});
    choices.set("table.order", { title, sign: earlier.title === title ? -earlier.sign : (largestFirst ? -1 : 1) });
    show(rows);
  }

  const headers = columns.map((column) => el("th", { scope: "col", class: column.kind },
    el("button", { onclick: () => sortBy(column) }, column.title)));
  new IntersectionObserver((entries) => entries.at(-1).isIntersecting && more.isConnected && addPage(),
    { rootMargin: "300px" }).observe(more);
  const table = el("table", { class: "sortable", "aria-label": label },
    el("thead", {}, el("tr", {}, headers)), body);
  return { node: el("div", { class: "panel scroll" }, table, more), show };
}
