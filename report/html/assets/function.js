// The view of one function: its findings, relations, source, kill matrix and graph.

/** Segura's template for describing a metamorphic relation. */
function describeRelation(detail, relation) {
  const clause = (keyword, text, kind) =>
    text && el("div", { class: kind }, el("b", {}, keyword), " ", text);
  return el("div", { class: "template" },
    clause("In the domain of", detail.domain),
    clause("where", detail.where, "indented"),
    clause("assuming that", relation.assuming, "indented"),
    el("b", {}, "the following metamorphic relation should hold"),
    el("div", { class: "indented" }, `${relation.id}: `,
      el("b", {}, "if"), ` ${relation.if} `, el("b", {}, "then"), ` ${relation.then}`));
}

function explanationEntries({ lines, facts, neighbours }) {
  const weighed = ({ line, text, weight }) => el("div", {},
    chip(weight >= 0 ? "held" : "violated", `${weight >= 0 ? "+" : ""}${weight?.toFixed(2)}`), " ",
    line > 0 && el("span", { class: "muted" }, `line ${line} `), text);
  const holds = { true: ", holds", false: ", does not hold", null: "" };
  return [
    ["Lines that weighed", lines.map(weighed)],
    ["Facts that weighed", facts.map(weighed)],
    ["The weights", lines.length + facts.length > 0 &&
      footnote("Each is the log-odds that the line or fact adds. Above zero speaks for the relation.")],
    ["Nearest in training", neighbours.map((near) => el("div", {}, el("code", {}, near.name),
      ` ${percent(near.similarity)} alike${holds[near.holds]}`))],
  ];
}

function relationDetails(detail, relation) {
  return definitions([
    ["Description", describeRelation(detail, relation)],
    ["Judged on", relation.pairs && `${counted(relation.pairs, "pair")} of inputs`],
    [relation.verdict === "inconclusive" ? "Inconclusive as" : "Not judged as",
      ["inconclusive", "not-run"].includes(relation.verdict) && relation.reason],
    ["Implied by", relation.impliedBy],
    ["Breaks when", relation.condition],
    ["It does not break if", exampleBlock(relation.readings)],
    ["Counterexample", exampleBlock(relation.example)],
    ...(relation.explanation ? explanationEntries(relation.explanation) : []),
  ]);
}

function relationRow(detail, relation) {
  const tags = ["selected", "required", "accepted"].filter((name) => relation[name]);
  const onlyPredicted = relation.verdict === "not-run" && relation.predicted && !relation.reason;
  return disclosure(`relation.${relation.id} ${relation.statement}`, { class: "entry relation" }, [
    el("span", {}, chip(onlyPredicted ? "predicted" : relation.verdict)),
    el("span", { class: "statement" }, el("code", {}, relation.statement),
      [relation.finding, relation.origin, ...tags].map((name) => name && chip(name))),
    el("span", { class: "muted id" }, relation.id),
    el("span", { class: `number ${relation.predicted ? "" : "muted"}`, "data-title": "Probability" },
      relation.probability ?? "–"),
    el("span", { class: "number", "data-title": "Kills" }, relation.killed),
  ], () => relationDetails(detail, relation));
}

function relationsSection(detail) {
  const { notable, relations } = detail;
  const views = {
    strongest: notable,
    all: [...notable, ...[...relations.keys()].filter((index) => !notable.includes(index))],
  };
  const body = el("div");
  const show = (view) => replaceContent(body, views[view].length > 0
    ? views[view].map((index) => relationRow(detail, relations[index]))
    : el("p", { class: "padded muted" }, "None held or is predicted."));
  const options = [["strongest", `Strongest ${notable.length}`], ["all", `All ${relations.length}`]];
  return relations.length > 0 && section("Relations",
    el("div", { class: "controls" }, switcher("Relations", "relations", options, show)),
    el("div", { class: `panel ${detail.mutants ? "" : "without-kills"}` },
      el("div", { class: "relation-titles" },
        el("span", {}, "Verdict"), el("span", {}, "Relation"), el("span", {}, "Id"),
        el("span", { class: "number" }, "Probability"),
        el("span", { class: "number" }, detail.mutants && "Kills")),
      body),
    footnote("The probability is the model's, from the code as written, before any run. From 50% a ",
      "relation is predicted, and a dash means that the model does not know it."));
}

function variableList({ variables }) {
  return el("ul", { class: "variables", "aria-label": "Inputs and outputs" },
    variables.map(({ name, type, direction, role }) => el("li", {},
      el("code", {}, el("b", {}, name), `: ${type}`),
      el("span", { class: "muted" }, ` ${role === "data" ? "" : `${role}, `}${direction}`))));
}

/** They follow the table, or all of its rows where the filter leaves this one out. */
function neighbourLinks(run, row) {
  const matching = matchingRows(run.functions);
  const rows = sortedRows(matching.includes(row) ? matching : run.functions, functionColumns(run));
  const position = rows.indexOf(row);
  const link = (other, rel, text) =>
    other && el("a", { href: other.address, rel, title: other.name }, text);
  return el("nav", { "aria-label": "Functions" },
    el("a", { href: tableAddress, title: "Escape" }, "← All functions"),
    el("span", { class: "muted" }, `${withCommas(position + 1)} of ${withCommas(rows.length)}`),
    link(rows[position - 1], "prev", "Previous (p)"),
    link(rows[position + 1], "next", "Next (n)"));
}

function functionView(run, row) {
  const detail = readData(row.index);
  return el("div", {},
    neighbourLinks(run, row),
    el("div", { class: "heading title" },
      el("h1", { tabindex: -1 }, el("code", {}, row.name)),
      el("span", { class: "muted path" }, placeOf(row))),
    variableList(detail),
    row.status !== "ok" && notice(chip(row.status), " ", detail.reason),
    row.cutShort && cutShortNotice("this function"),
    detail.where && notice("Checked where ", el("code", {}, detail.where), "."),
    detail.unfamiliar && notice(`This function is ${detail.unfamiliar}.`),
    findingsSection(detail, sharersOf(run, row)),
    relationsSection(detail),
    detail.mutants?.length > 0 && section("Mutants", null, scorePanels(detail.summary)),
    sourceSection(detail),
    matrixSection(detail),
    graphSection(detail, row.file));
}
