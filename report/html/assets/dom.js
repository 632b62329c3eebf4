// What every page is built from. A string only ever becomes a text node or an attribute's value.

/** Sets attributes, listeners ("onclick") and styles, and adds children. Absent ones are skipped. */
function fill(node, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) {
      node.addEventListener(name.slice(2), value);
    } else if (name === "style") {
      Object.assign(node.style, value);
    } else if (value !== false && value !== undefined && value !== null) {
      node.setAttribute(name, value === true ? "" : value);
    }
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) {
      node.append(child);
    }
  }
  return node;
}

function el(tag, properties = {}, ...children) {
  return fill(document.createElement(tag), properties, children);
}

function svg(tag, properties = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);
}

function replaceContent(node, ...children) {
  node.replaceChildren();
  return fill(node, {}, children);
}

function readData(id) {
  return JSON.parse(document.getElementById(`data-${id}`).textContent);
}

function withCommas(count) {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

function counted(count, noun) {
  return `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Only 1 is shown as 100%, and only 0 as 0%. */
function percent(share) {
  if (share === null) {
    return "–";
  }
  const rounded = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.min(Math.max(rounded, 1), 99) : rounded}%`;
}

function clipped(text, length) {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** `kind` chooses the colour. */
function chip(kind, text = kind.replace("-", " ")) {
  return el("span", { class: `chip ${kind}` }, text);
}

function section(title, aside, ...children) {
  return el("section", {}, el("div", { class: "heading" }, el("h2", {}, title), aside), children);
}

/** A box that scrolls sideways, also by keyboard. */
function scroller(label, ...children) {
  const properties = { class: "panel scroll", tabindex: 0, role: "region", "aria-label": label };
  return el("div", properties, children);
}

function meter(share) {
  const bar = el("span", { style: { width: `${(share ?? 0) * 100}%` } });
  return el("span", { class: "meter", "aria-hidden": "true" }, bar);
}

function tile(label, figure, detail, tone = "") {
  return el("div", { class: `panel tile ${tone}` },
    el("div", { class: "label" }, label),
    el("div", { class: "figure" }, figure),
    el("div", { class: "muted" }, detail));
}

/** Buttons of which one is pressed. `choices` holds [value, label] pairs. */
function switcher(label, choices, chosen, choose) {
  const buttons = choices.map(([value, text]) => el("button", {
    "aria-pressed": String(value === chosen),
    onclick: (event) => {
      buttons.forEach((button) => button.setAttribute("aria-pressed", button === event.target));
      choose(value);
    },
  }, text));
  return el("div", { class: "switcher", role: "group", "aria-label": label }, buttons);
}

/** `entries` holds [kind, text] pairs. */
function legend(entries) {
  return el("div", { class: "legend" }, entries.map(([kind, text]) =>
    el("span", {}, el("i", { class: `swatch ${kind}` }), text)));
}

function showMasthead(title, ...details) {
  document.title = `metarel ${title}`;
  replaceContent(document.getElementById("masthead"), el("div", {},
    el("a", { href: "#", class: "brand" }, "metarel ", el("span", {}, title)),
    el("span", { class: "muted" }, details.filter(Boolean).join(" · "))));
}

function compareKeys(a, b) {
  return typeof a === "string" ? a.localeCompare(b, "en", { numeric: true }) : a - b;
}

/**
 * A table that sorts by any column and builds its rows a page at a time. A column has a `title`,
 * `cell(row)`, `key(row)` and perhaps a `kind`. Rows whose key is null come last either way.
 */
function sortableTable(label, columns) {
  const pageSize = 100;
  const body = el("tbody");
  const more = el("button", { class: "more", onclick: () => addPage() });
  let rows = [];
  let ordered = [];
  let sorting = null;

  function addPage() {
    const start = body.children.length;
    body.append(...ordered.slice(start, start + pageSize).map((row) => el("tr", {},
      columns.map((column) => el("td", { class: column.kind }, column.cell(row))))));
    const left = ordered.length - body.children.length;
    more.hidden = left === 0;
    more.textContent = `Show more (${withCommas(left)} left)`;
  }

  function show(newRows) {
    rows = newRows;
    const keyed = rows.map((row) => [sorting?.column.key(row) ?? null, row]);
    keyed.sort(([a], [b]) =>
      a === null || b === null ? (a === null) - (b === null) : sorting.sign * compareKeys(a, b));
    ordered = keyed.map(([, row]) => row);
    body.replaceChildren();
    addPage();
  }

  const headers = columns.map((column) => el("th", { scope: "col", class: column.kind },
    el("button", { onclick: (event) => sortBy(column, event.target.parentNode) }, column.title)));

  function sortBy(column, header) {
    const sign = sorting?.column === column ? -sorting.sign : (column.largestFirst ? -1 : 1);
    sorting = { column, sign };
    headers.forEach((other) => other.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    show(rows);
  }

  new IntersectionObserver((entries) => entries.at(-1).isIntersecting && addPage(),
    { rootMargin: "300px" }).observe(more);
  const table = el("table", { "aria-label": label }, el("thead", {}, el("tr", {}, headers)), body);
  return { node: el("div", { class: "panel scroll" }, table, more), show };
}
