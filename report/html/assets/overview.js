// The first view: the summary, what needs attention, and the table of functions.

const gravity = { regression: 1e12, error: 1e9, suspect: 1e6, warning: 1e3, changed: 1e2, fragile: 1 };

const tableAddress = "#functions";

function functionLink(row, ...children) {
  return el("a", { href: row.address }, children);
}

function placeOf({ file, line }) {
  return line ? `${file}:${line}` : file;
}

function findingsTile({ summary: { findings, functions }, functions: rows, faults }) {
  const failing = faults.length + functions.regressed +
    rows.flatMap((row) => row.findings).filter(({ label }) => label === "error").length;
  const { broken_requirements: broken, unjudged_requirements: unjudged } = findings;
  const hasErrors = broken || unjudged || functions.regressed;
  const parts = [
    functions.regressed && `${counted(functions.regressed, "function")} regressed`,
    functions.suspected && `${hasErrors ? "suspects " : ""}in ${counted(functions.suspected, "function")}`,
    broken && `${counted(broken, "requirement")} broken`,
    unjudged && `${counted(unjudged, "requirement")} not judged`,
    findings.incidents && counted(findings.incidents, "warning"),
    findings.fragile && `${withCommas(findings.fragile)} fragile`,
    findings.accepted && `${withCommas(findings.accepted)} accepted`,
  ];
  return tile(hasErrors ? "Errors and suspects" : "Suspects", withCommas(failing),
    parts.filter(Boolean).join(" · ") || "nothing to act on", failing ? "bad" : "good");
}

function summaryTiles(run) {
  const { functions, relations, findings, mutants } = run.summary;
  const left = [
    functions.not_run && `${withCommas(functions.not_run)} not run`,
    functions.skipped && `${withCommas(functions.skipped)} skipped`,
  ].filter(Boolean).join(" · ");
  const judged = relations.predicted_and_held + relations.predicted_but_violated;
  const wasRun = run.command !== "predict" && functions.ok > 0;
  const belowMinimum = run.shards === 1 && mutants.score !== null && mutants.score < run.minScore;
  return el("div", { class: "tiles" },
    tile(run.command === "predict" ? "Functions analysed" : "Functions checked",
      withCommas(functions.ok), left || "none left out",
      functions.ok + functions.not_run ? "" : "bad"),
    wasRun
      ? tile("Relations that held", withCommas(relations.held),
        `${withCommas(relations.predicted_and_held)} of ${counted(judged, "prediction")} held`)
      : tile("Relations predicted", withCommas(relations.predicted),
        `of ${withCommas(relations.total)} that apply`),
    (wasRun || findings.unjudged_requirements > 0) && findingsTile(run),
    mutants.total > 0 && tile("Mutation score", percent(mutants.score),
      belowMinimum ? `below the minimum of ${percent(run.minScore)}`
        : `${withCommas(mutants.killed)} killed · ${withCommas(mutants.survived)} survived`,
      belowMinimum ? "bad" : ""));
}

const mutantClasses = ["killed", "survived", "crashed", "unchanged"];

/** The four scores side by side, and what became of the mutants. */
function scorePanels({ scores, mutants, relations }) {
  const sets = [
    ["All that held", scores.held],
    ["Predicted", scores.predicted],
    ["The literature's six", scores.literature],
    [`Selected (${withCommas(relations.selected)})`, scores.selected],
  ];
  return el("div", { class: "pair" },
    el("div", { class: "panel padded" },
      el("div", { class: "label" }, "Mutation score of each set of relations"),
      el("div", { class: "scores" }, sets.map(([name, share]) =>
        [el("span", {}, name), meter(share), el("b", {}, percent(share))])),
      footnote("The six are those of the published research. The selected are the few worth ",
        "keeping, scored on inputs that had no part in choosing them.")),
    el("div", { class: "panel padded" },
      el("div", { class: "label" }, counted(mutants.total, "mutant"),
        mutants.silenced ? `, and ${withCommas(mutants.silenced)} silenced` : ""),
      el("div", { class: "stack", "aria-hidden": "true" }, mutantClasses.map((name) =>
        mutants[name] > 0 &&
          el("span", { class: `swatch ${name}`, style: { flexGrow: mutants[name] } }))),
      legend(mutantClasses.map((name) => [name, `${withCommas(mutants[name])} ${name}`])),
      footnote("The score is killed / (killed + survived). A crash is no kill, ",
        "and no tried input changed the output of an unchanged mutant.")));
}

/** Every error of a function, as each has its own remedy, and its first warning. */
function urgentFindings(row) {
  return row.findings.filter(({ label }, index) => ["regression", "error", "changed"].includes(label) ||
    (label === "warning" && row.findings[index - 1]?.label !== label));
}

/** One for each cause, the surest first. */
function leadingSuspects({ faults, functions }) {
  return faults.map(({ confidence, rows: [first, ...others] }) => ({
    ...functions[first].findings.find(({ label }) => label === "suspect"), row: functions[first],
    remark: [confidence, others.length > 0 && `also in ${counted(others.length, "more function")}`]
      .filter(Boolean).join(", "),
  }));
}

function attentionList(run) {
  const mostListed = 8;
  const urgent = run.functions.flatMap((row) => urgentFindings(row).map((finding) => ({ ...finding, row })))
    .concat(leadingSuspects(run)).sort((a, b) => gravity[b.label] - gravity[a.label]);
  const list = (findings) => el("ul", { class: "list" }, findings.map((finding) => el("li", {},
    chip(finding.label), el("span", {}, functionLink(finding.row, finding.message),
      finding.remark && el("div", { class: "muted" }, finding.remark)),
    el("span", { class: "muted place" }, placeOf(finding)))));
  const rest = urgent.slice(mostListed);
  return urgent.length > 0 && section("Needs attention", null,
    el("div", { class: "panel" }, list(urgent.slice(0, mostListed)),
      rest.length > 0 && disclosure("attention", { class: "entry" },
        `And ${withCommas(rest.length)} more`, () => list(rest))));
}

function cutShortNotice(whose) {
  return notice(chip("warning", "cut short"), ` The clock, or a lack of memory, ended some of the work on ${whose}. `,
    "Another run may give other results.");
}

function errorList(errors) {
  return errors.length > 0 && section("Inputs that could not be used", null,
    el("div", { class: "panel" }, errors.map((error, index) =>
      disclosure(`error.${index}`, { class: "entry", open: errors.length === 1 },
        [chip("error"), " ", el("code", {}, error.file)],
        () => el("pre", { class: "wrapped" }, error.message)))));
}

function causeList(causes) {
  return causes.length > 0 && section("What was left out, and why", null,
    el("ul", { class: "panel list" }, causes.map(({ status, cause, functions }) => el("li", {},
      chip(status), el("span", {}, cause),
      el("span", { class: "muted place" }, counted(functions, "function"))))));
}

function findingChips(row) {
  return Object.keys(gravity).map((label) => {
    const count = row.findings.filter((finding) => finding.label === label).length;
    return count > 0 && chip(label, count > 1 ? `${label} ×${count}` : label);
  });
}

function functionColumns(run) {
  const count = (title, name, applies) => ({
    title, kind: "number", largestFirst: true,
    key: (row) => (applies(row) ? row[name] : null),
    cell: (row) => applies(row) && withCommas(row[name]),
  });
  const wasRun = run.command !== "predict";
  return [
    {
      title: "Function", kind: "name", key: (row) => row.name,
      cell: (row) => functionLink(row, el("code", {}, row.name)),
    },
    {
      title: "Place", kind: "muted path", key: placeOf,
      cell: (row) => el("span", {}, placeOf(row)),
    },
    {
      title: "Strongest relation", kind: "whole", key: (row) => row.strongest || null,
      cell: (row) => (row.strongest ? el("code", {}, row.strongest)
        : row.cause && el("span", { class: "muted" }, row.cause)),
    },
    wasRun ? count("Held", "held", (row) => row.status === "ok")
      : count("Predicted", "predicted", (row) => row.status !== "skipped"),
    run.command === "mutate" && count("Survived", "survived", (row) => row.score !== null),
    run.command === "mutate" && {
      title: "Score", kind: "number score", key: (row) => row.score,
      cell: (row) => row.score !== null && [meter(row.score), el("span", {}, percent(row.score))],
    },
    {
      title: wasRun ? "Findings" : "Status", kind: "chips", largestFirst: true,
      key: (row) => row.gravity + (row.status === "ok" ? 0 : 0.5),
      cell: (row) => [findingChips(row), row.cutShort && chip("warning", "cut short"),
        row.status !== "ok" && chip(row.status)],
    },
  ].filter(Boolean);
}

const rowFilters = {
  All: () => true,
  Findings: (row) => row.gravity > 0,
  Survivors: (row) => row.survived > 0,
  "Left out": (row) => row.status !== "ok",
  "Cut short": (row) => row.cutShort,
};

const filtersFor = (rows) => Object.keys(rowFilters).filter((name) => rows.some(rowFilters[name]));

/** The rows that pass the reader's filter and search. */
function matchingRows(rows) {
  const filter = rowFilters[filtersFor(rows).find((name) => name === choices.get("table.filter")) ?? "All"];
  const terms = choices.get("table.search", "").toLowerCase().split(/\s+/);
  return rows.filter((row) => filter(row) && terms.every((term) => row.searchText.includes(term)));
}

function functionTable(run) {
  const table = sortableTable("Functions", functionColumns(run));
  const count = el("span", { class: "muted", role: "status" });
  const search = el("input", {
    type: "search", id: "search", placeholder: "Filter by name or file  ( / )",
    "aria-label": "Filter functions by name or file", value: choices.get("table.search", ""),
    oninput: () => {
      choices.set("table.search", search.value);
      refresh();
    },
  });

  function refresh() {
    const rows = matchingRows(run.functions);
    count.textContent = rows.length === run.functions.length ? withCommas(rows.length)
      : `${withCommas(rows.length)} of ${withCommas(run.functions.length)}`;
    table.show(rows);
  }

  const filters = filtersFor(run.functions).map((name) => [name, name]);
  refresh();
  return section("Functions", [count, el("div", { class: "controls" }, search,
    filters.length > 1 && switcher("Show", "table.filter", filters, refresh))],
  table.node);
}

function prepareRows(rows) {
  rows.forEach((row, index) => {
    row.index = index;
    row.gravity = row.findings.reduce((sum, finding) => sum + gravity[finding.label], 0);
    row.searchText = `${row.name} ${row.file} ${row.cause}`.toLowerCase();
  });
}

function overview(run) {
  const cutShort = run.functions.filter((row) => row.cutShort).length;
  return el("div", {},
    el("h1", { class: "unseen" }, "Summary"),
    summaryTiles(run),
    cutShort > 0 && cutShortNotice(counted(cutShort, "function")),
    attentionList(run),
    run.summary.mutants.total > 0 && scorePanels(run.summary),
    errorList(run.errors),
    causeList(run.summary.causes),
    functionTable(run));
}
