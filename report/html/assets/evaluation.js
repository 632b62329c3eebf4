// The page of `metarel evaluate`: the table, and each relation's ROC and calibration curves.

const plotSide = 150;
const plotMargin = { left: 40, top: 8, right: 10, bottom: 36 };

const decimals = (number) => (number === null ? "–" : number.toFixed(3));
const plotX = (share) => plotMargin.left + share * plotSide;
const plotY = (share) => plotMargin.top + (1 - share) * plotSide;
const pointList = (points) => points.map(([x, y]) => `${plotX(x)},${plotY(y)}`).join(" ");

/** The unit square, with its diagonal and axes. */
function plot(label, xTitle, yTitle, ...marks) {
  const width = plotMargin.left + plotSide + plotMargin.right;
  const height = plotMargin.top + plotSide + plotMargin.bottom;
  return svg("svg", { class: "plot", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    [0, 0.5, 1].map((tick) => [
      svg("path", { class: "grid", d: `M${plotX(0)} ${plotY(tick)} H${plotX(1)}` }),
      svg("path", { class: "grid", d: `M${plotX(tick)} ${plotY(0)} V${plotY(1)}` }),
      svg("text", { x: plotX(tick), y: plotY(0) + 14 }, String(tick)),
      svg("text", { x: plotX(0) - 12, y: plotY(tick) + 3 }, String(tick)),
    ]),
    svg("polyline", { class: "diagonal", points: pointList([[0, 0], [1, 1]]) }),
    svg("text", { x: plotX(0.5), y: height - 6 }, xTitle),
    svg("text", { transform: `translate(10 ${plotY(0.5)}) rotate(-90)` }, yTitle),
    marks);
}

function rocPlot({ id, roc }) {
  const points = roc.map((point) => [point.false_positive_rate, point.true_positive_rate]);
  return plot(`ROC curve of ${id}`, "False positive rate", "True positive rate",
    svg("polygon", { class: "area", points: pointList([...points, [1, 0]]) }),
    svg("polyline", { class: "curve", points: pointList(points) }));
}

function calibrationPlot({ id, calibration }) {
  const most = Math.max(1, ...calibration.map((bin) => bin.rows));
  return plot(`Calibration of ${id}`, "Predicted probability", "Share that holds",
    svg("polyline", {
      class: "curve", points: pointList(calibration.map((bin) => [bin.predicted, bin.observed])),
    }),
    calibration.map(({ predicted, observed, rows }) => svg("circle", {
      cx: plotX(predicted), cy: plotY(observed), r: 2 + 4 * Math.sqrt(rows / most),
    }, svg("title", {},
      `${counted(rows, "row")}: ${percent(predicted)} predicted, ${percent(observed)} hold`))));
}

function scoreTable(relations) {
  const column = (title, name, format = decimals) => ({
    title, kind: "number", largestFirst: true,
    key: (row) => row[name], cell: (row) => format(row[name]),
  });
  const table = sortableTable("Scores", [
    { title: "Relation", kind: "whole", key: (row) => row.id, cell: (row) => el("code", {}, row.id) },
    column("Holds", "positives", withCommas),
    column("Fails", "negatives", withCommas),
    column("AUC", "auc", (auc) => el("b", {}, decimals(auc))),
    column("±", "auc_spread"),
    column("Baseline", "baseline_auc"),
    column("Balanced accuracy", "balanced_accuracy"),
    column("Precision", "precision"),
    column("Recall", "recall"),
    column("Brier", "brier"),
    column("Calibration error", "calibration_error"),
  ]);
  table.show(relations);
  return table.node;
}

/** What the table's columns and the curves mean, which depends on how the model was scored. */
function scoreNotes({ folds }) {
  return definitions([
    ["Holds, Fails", "The rows with each label."],
    ["AUC, ±", folds > 0
      ? "The mean over the test folds, and its standard deviation. The ROC curve is the mean of the folds' curves, so its area is the AUC."
      : "The area under the ROC curve, and its standard error."],
    ["Baseline", "The AUC from the signature and the graph's size alone."],
    ["Balanced accuracy, Precision, Recall", "Where a probability from 50% counts as a prediction."],
    ["Brier", "The mean squared error of the probabilities."],
    ["Calibration error", "The mean gap between the probability and the share that holds."],
  ]);
}

function startEvaluation() {
  choices.enter();
  const evaluation = readData("evaluation");
  showMasthead("evaluate", `kernel ${evaluation.kernel}`, `graph ${evaluation.graph}`,
    `learner ${evaluation.learner}`);
  replaceContent(document.getElementById("view"),
    el("h1", { class: "unseen" }, "Evaluation"),
    el("div", { class: "tiles" },
      tile("Mean AUC", decimals(evaluation.mean_auc),
        `over ${counted(evaluation.relations.length, "relation")}`),
      tile("Baseline", decimals(evaluation.mean_baseline_auc), "signature and graph size alone"),
      tile("Functions", withCommas(evaluation.functions), counted(evaluation.rows, "row"))),
    el("p", { class: "muted" }, readData("method")),
    evaluation.warnings.map((text) => notice(chip("warning"), " ", text)),
    section("Scores", null, scoreTable(evaluation.relations), scoreNotes(evaluation)),
    section("ROC and calibration", el("span", { class: "muted" },
      "On the diagonal, a ROC curve is chance and a calibration curve is perfect. ",
      "The shaded area is the AUC, and a larger dot stands for more rows."),
    el("div", { class: "plots" }, evaluation.relations.map((relation) =>
      el("figure", { class: "panel padded" },
        el("figcaption", {}, el("code", {}, relation.id),
          el("span", { class: "muted" }, `AUC ${decimals(relation.auc)}`)),
        rocPlot(relation), calibrationPlot(relation))))));
}

startEvaluation();
