// A function's graph. Statements stand in their order, with control flow to their left and
// dependences to their right. Unlike a free layout, this stays readable as functions grow.

const edgeKinds = ["flow", "value", "memory", "control"];
const nodePitch = 34;
const nodeHeight = 20;
const laneWidth = 10;
const letterWidth = 7.3;
/** Room for "false" between a statement and the first lane. */
const sideWidth = 38;
const mostLetters = 56;

const middleOf = (node) => node * nodePitch + nodeHeight / 2 + 1;

/** Gives each edge the innermost lane that is free along its span, the shortest edges first. */
function assignLanes(edges) {
  const span = ({ from, to }) => [Math.min(from, to), Math.max(from, to)];
  const lanes = [];
  for (const edge of [...edges].sort((a, b) => Math.abs(a.from - a.to) - Math.abs(b.from - b.to))) {
    const [top, bottom] = span(edge);
    const isFree = (lane) => lane.every(([first, last]) => last < top || first > bottom);
    const free = lanes.findIndex(isFree);
    edge.lane = free >= 0 ? free : lanes.push([]) - 1;
    lanes[edge.lane].push([top, bottom]);
  }
  return lanes.length;
}

/** An edge runs straight down, or by a lane. `fromBelow` parts two sides that both need a lane. */
function flowPath({ from, to, lane, fromBelow }, left) {
  const bottom = middleOf(from) + nodeHeight / 2;
  if (lane === undefined) {
    return `M${left + 24} ${bottom} V${middleOf(to) - nodeHeight / 2 - 1}`;
  }
  const [start, end] = [fromBelow ? bottom + 7 : middleOf(from) + 6, middleOf(to) - 7];
  const x = left - sideWidth - lane * laneWidth;
  const turn = Math.sign(end - start) * 4;
  return `${fromBelow ? `M${left + 24} ${bottom} V${start}` : `M${left} ${start}`} H${x + 4}` +
    ` Q${x} ${start} ${x} ${start + turn} V${end - turn} Q${x} ${end} ${x + 4} ${end} H${left - 1}`;
}

/** "true" or "false", where control flow leaves a branch. */
function sideLabel({ from, side, lane, fromBelow }, left) {
  const [x, y] = lane === undefined || fromBelow ? [left + 31, middleOf(from) + nodeHeight / 2 + 11]
    : [left - sideWidth + 5, middleOf(from) + 3];
  return svg("text", { class: "edge-label", x, y }, side);
}

/** The sides of branches that decide whether a statement runs. */
function conditionsOf(graph, node) {
  const sides = graph.edges.filter(([, to, kind, side]) => to === node && edgeKinds[kind] === "control" && side);
  return sides.length > 0 && el("div", {}, "It runs where ", sides.map(([from, , , side], index) =>
    [index > 0 && ", or ", el("code", {}, graph.nodes[from][0]), ` is ${side}`]), ".");
}

function bulgeOf({ from, to, kind }) {
  return 14 + 46 * Math.sqrt(Math.abs(from - to)) + 6 * edgeKinds.indexOf(kind);
}

function dependencePath(edge, right) {
  const [start, end] = [middleOf(edge.from) + 4, middleOf(edge.to) - 4];
  const x = right + bulgeOf(edge);
  return `M${right} ${start} C${x} ${start} ${x} ${end} ${right + 1} ${end}`;
}

function arrowHeads() {
  return svg("defs", {}, edgeKinds.map((kind) => svg("marker", {
    id: `arrow-${kind}`, viewBox: "0 0 6 6", refX: 6, refY: 3, markerWidth: 6, markerHeight: 6,
    markerUnits: "userSpaceOnUse", orient: "auto",
  }, svg("path", { class: `head ${kind}`, d: "M0 0 L6 3 L0 6 Z" }))));
}

/** Picks out the edges of the node that the mouse, a tap or the arrow keys reach. */
function addTracing(drawing, boxes, edges, describe) {
  let current = 0;
  const trace = (node) => {
    current = node ?? current;
    drawing.classList.toggle("tracing", node !== null);
    drawing.querySelectorAll(".traced").forEach((part) => part.classList.remove("traced"));
    boxes[node]?.classList.add("traced");
    for (const edge of edges.filter(({ from, to }) => from === node || to === node)) {
      [edge.path, edge.label, boxes[edge.from], boxes[edge.to]].forEach((part) => part?.classList.add("traced"));
    }
    describe(node);
  };
  const point = (event) => {
    const node = boxes.indexOf(event.target.closest(".node"));
    trace(node >= 0 ? node : null);
  };
  fill(drawing, {
    onclick: point,
    onmouseover: point,
    onpointerleave: (event) => event.pointerType === "mouse" && trace(null),
    onblur: () => trace(null),
    onfocus: () => drawing.matches(":focus-visible") && trace(current),
    onkeydown: (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (step && boxes[current + step]) {
        event.preventDefault();
        trace(current + step);
        boxes[current].scrollIntoView({ block: "nearest" });
      }
    },
  }, []);
}

function drawGraph(graph, view, failingLines, describe) {
  const edges = graph.edges.map(([from, to, kind, side]) => ({ from, to, kind: edgeKinds[kind], side }))
    .filter(({ kind }) => view === "both" || (view === "cfg") === (kind === "flow"));
  const letters = Math.min(graph.nodes.reduce((most, [text]) => Math.max(most, text.length), 16), mostLetters);
  const digits = String(graph.nodes.reduce((most, [, , line]) => Math.max(most, line), 0)).length;
  const detours = edges.filter(({ from, to, kind }) => kind === "flow" && to !== from + 1);
  for (const edge of detours) {
    edge.fromBelow = edge.side === "false" &&
      detours.some(({ from, side }) => from === edge.from && side === "true");
  }
  const lanes = assignLanes(detours);
  const left = lanes > 0 ? sideWidth + (lanes - 1) * laneWidth + 2 : 2;
  const textLeft = left + digits * letterWidth + 16;
  const right = textLeft + letters * letterWidth + 8;
  const bulge = edges.reduce((most, edge) => Math.max(most, edge.kind === "flow" ? 0 : bulgeOf(edge)), 0);

  for (const edge of edges) {
    edge.path = svg("path", {
      class: `edge ${edge.kind}`, "marker-end": `url(#arrow-${edge.kind})`,
      d: edge.kind === "flow" ? flowPath(edge, left) : dependencePath(edge, right),
    });
    edge.label = edge.side && edge.kind === "flow" ? sideLabel(edge, left) : null;
  }
  const boxes = graph.nodes.map(([text, role, line], node) => svg("g", {
    class: `node ${role} ${failingLines.has(line) ? "failing" : ""}`,
  }, svg("rect", { x: left, y: node * nodePitch + 1, width: right - left, height: nodeHeight, rx: 5 }),
  line > 0 && svg("text", { class: "at", x: textLeft - 10, y: middleOf(node) + 4 }, String(line)),
  svg("text", { x: textLeft, y: middleOf(node) + 4 }, clipped(text, letters))));
  const drawing = svg("svg", {
    class: "graph", width: right + 0.75 * bulge + 8, height: graph.nodes.length * nodePitch,
    tabindex: 0, role: "group", "aria-label": "Graph. The arrow keys trace each node's edges.",
  }, arrowHeads(), edges.map((edge) => edge.path), boxes, edges.map((edge) => edge.label));
  addTracing(drawing, boxes, edges, describe);
  return drawing;
}

function graphSection(detail, file) {
  const { graph } = detail;
  if (!graph?.size) {
    return null;
  }
  if (!graph.nodes) {
    return section("Graph", null, el("p", { class: "panel padded muted" },
      `Its ${counted(graph.size, "node")} are too many to draw here. Use metarel graph.`));
  }
  const failingLines = new Set(detail.findings.flatMap((finding) => finding.failingLines ?? [])
    .filter((place) => place.file === file).map((place) => place.line));
  const caption = el("p", { class: "caption muted", role: "status" });
  const describe = (node) => {
    const [text, , line] = graph.nodes[node] ?? [];
    const source = sourceLineAt(detail, { file, line });
    caption.classList.toggle("pinned", node !== null);
    replaceContent(caption, node === null
      ? "Each statement follows its line number. Point at one, tap it, or use the arrow keys."
      : [el("code", {}, text), line > 0 && ` is from line ${line}`, source && [": ", el("code", {}, source.trim())],
        conditionsOf(graph, node)]);
  };
  const canvas = el("div", { class: "scroll padded" });
  const show = (view) => {
    replaceContent(canvas, drawGraph(graph, view, failingLines, describe));
    describe(null);
  };
  const views = [["both", "Both"], ["cfg", "Control flow"], ["pdg", "Dependences"]];
  return section("Graph",
    el("div", { class: "controls" }, switcher("Edges", "edges", views, show)),
    el("div", { class: "panel" },
      el("div", { class: "caption above" }, legend([
        ["data", "carries data"], ["index", "counts or addresses"],
        ...(failingLines.size > 0 ? [["outlined", "only failing pairs reach it"]] : []),
        ["edge flow", "control flow"], ["edge value", "value"], ["edge memory", "memory"],
        ["edge control", "control dependence"]])),
      el("div", {}, canvas, caption)));
}
