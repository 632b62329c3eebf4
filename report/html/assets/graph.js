// A function's graph. Statements stand in their order, with control flow to their left and
// dependences to their right. Unlike a free layout, this stays readable as functions grow.

const edgeKinds = ["flow", "value", "memory", "control"];
const nodePitch = 30;
const nodeHeight = 20;
const laneWidth = 10;
const letterWidth = 7.3;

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

function flowPath({ from, to, lane }, left) {
  if (lane === undefined) {
    return `M${left + 24} ${middleOf(from) + nodeHeight / 2} V${middleOf(to) - nodeHeight / 2 - 1}`;
  }
  const [start, end] = [middleOf(from) + 4, middleOf(to) - 4];
  const x = left - 16 - lane * laneWidth;
  const turn = Math.sign(end - start) * 4;
  return `M${left} ${start} H${x + 4} Q${x} ${start} ${x} ${start + turn} V${end - turn}` +
    ` Q${x} ${end} ${x + 4} ${end} H${left - 1}`;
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

/** Picks out the edges of the node under the pointer, or of the one that the arrow keys reach. */
function addTracing(drawing, boxes, edges) {
  let current = 0;
  const trace = (node) => {
    drawing.classList.toggle("tracing", node !== null);
    drawing.querySelectorAll(".traced").forEach((part) => part.classList.remove("traced"));
    boxes[node]?.classList.add("traced");
    for (const edge of edges.filter(({ from, to }) => from === node || to === node)) {
      [edge.path, boxes[edge.from], boxes[edge.to]].forEach((part) => part.classList.add("traced"));
    }
  };
  boxes.forEach((box, node) =>
    fill(box, { onpointerenter: () => trace(node), onpointerleave: () => trace(null) }, []));
  fill(drawing, {
    onblur: () => trace(null),
    onfocus: () => drawing.matches(":focus-visible") && trace(current),
    onkeydown: (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (step && boxes[current + step]) {
        event.preventDefault();
        current += step;
        trace(current);
        boxes[current].scrollIntoView({ block: "nearest" });
      }
    },
  }, []);
}

function drawGraph(graph, view) {
  const edges = [];
  for (let at = 0; at < graph.edges.length; at += 3) {
    const kind = edgeKinds[graph.edges[at + 2]];
    if (view === "both" || (view === "cfg") === (kind === "flow")) {
      edges.push({ from: graph.edges[at], to: graph.edges[at + 1], kind });
    }
  }
  const letters = Math.min(graph.nodes.reduce((most, [text]) => Math.max(most, text.length), 16), 56);
  const lanes = assignLanes(edges.filter(({ from, to, kind }) => kind === "flow" && to !== from + 1));
  const left = 20 + lanes * laneWidth;
  const right = left + letters * letterWidth + 56;
  const bulge = edges.reduce((most, edge) => Math.max(most, edge.kind === "flow" ? 0 : bulgeOf(edge)), 0);

  for (const edge of edges) {
    edge.path = svg("path", {
      class: `edge ${edge.kind}`, "marker-end": `url(#arrow-${edge.kind})`,
      d: edge.kind === "flow" ? flowPath(edge, left) : dependencePath(edge, right),
    });
  }
  const boxes = graph.nodes.map(([text, role, line], node) => svg("g", { class: `node ${role}` },
    svg("title", {}, text),
    svg("rect", { x: left, y: node * nodePitch + 1, width: right - left, height: nodeHeight, rx: 5 }),
    svg("text", { x: left + 8, y: middleOf(node) + 4 }, clipped(text, letters)),
    line > 0 && svg("text", { class: "at", x: right - 8, y: middleOf(node) + 4 }, String(line))));
  const drawing = svg("svg", {
    class: "graph", width: right + 0.75 * bulge + 8, height: graph.nodes.length * nodePitch - 6,
    tabindex: 0, role: "group", "aria-label": "Graph. The arrow keys trace each node's edges.",
  }, arrowHeads(), edges.map((edge) => edge.path), boxes);
  addTracing(drawing, boxes, edges);
  return drawing;
}

function graphSection({ graph }) {
  if (!graph?.size) {
    return null;
  }
  if (!graph.nodes) {
    return section("Graph", null, el("p", { class: "panel padded muted" },
      `Its ${counted(graph.size, "node")} are too many to draw here. Use metarel graph.`));
  }
  const canvas = el("div", { class: "scroll padded" }, drawGraph(graph, "both"));
  const views = [["cfg", "Control flow"], ["pdg", "Dependences"], ["both", "Both"]];
  return section("Graph",
    el("div", { class: "controls" },
      switcher("Edges", views, "both", (view) => replaceContent(canvas, drawGraph(graph, view)))),
    el("div", { class: "panel" },
      el("div", { class: "caption above" }, legend([
        ["data", "carries data"], ["index", "counts or addresses"], ["edge flow", "control flow"],
        ["edge value", "value"], ["edge memory", "memory"], ["edge control", "control dependence"]])),
      canvas));
}
