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

/** `entries` holds [term, content] pairs. Those without content are left out. */
function definitions(entries) {
  return el("dl", {}, entries.map(([term, content]) =>
    Boolean(content) && content.length !== 0 && [el("dt", {}, term), el("dd", {}, content)]));
}

function notice(...children) {
  return el("p", { class: "panel notice" }, children);
}

/** Small print that says what the figures beside it mean. */
function footnote(...children) {
  return el("p", { class: "muted footnote" }, children);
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
    el("div", { class: "muted" }, detail.split(/(?<=·) /).map((part) => [el("span", {}, part), " "])));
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
