// The first view: the summary, what needs attention, and the table of functions.

const gravity = { error: 1e9, suspect: 1e6, warning: 1e3, fragile: 1 };

function functionLink(row, ...children) {
  return el("a", { href: `#function-${row.index}` }, children);
}

function placeOf({ file, line }) {
  return line ? `${file}:${line}` : file;
}

function findingsTile({ findings, functions }) {
  const failing = findings.suspects + findings.broken_requirements;
  const parts = [
    functions.suspected && `in ${counted(functions.suspected, "function")}`,
    findings.broken_requirements && `${counted(findings.broken_requirements, "requirement")} broken`,
    findings.incidents && counted(findings.incidents, "warning"),
    findings.fragile && `${withCommas(findings.fragile)} fragile`,
    findings.accepted && `${withCommas(findings.accepted)} accepted`,
  ];
  return tile("Suspects", withCommas(findings.suspects),
    parts.filter(Boolean).join(" · ") || (failing ? "likely bugs" : "nothing to act on"),
    failing ? "bad" : "good");
}

function summaryTiles(run) {
  const { functions, relations, mutants } = run.summary;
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
    wasRun && findingsTile(run.summary),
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
        [el("span", {}, name), meter(share), el("b", {}, percent(share))]))),
    el("div", { class: "panel padded" },
      el("div", { class: "label" }, counted(mutants.total, "mutant"),
        mutants.silenced ? `, and ${withCommas(mutants.silenced)} silenced` : ""),
      el("div", { class: "stack", "aria-hidden": "true" }, mutantClasses.map((name) =>
        mutants[name] > 0 &&
          el("span", { class: `swatch ${name}`, style: { flexGrow: mutants[name] } }))),
      legend(mutantClasses.map((name) => [name, `${withCommas(mutants[name])} ${name}`])),
      el("p", { class: "muted" }, "The score is killed / (killed + survived). A crash is no kill, ",
        "and no tried input changed the output of an unchanged mutant.")));
}

function attentionList(rows) {
  const mostListed = 8;
  const flagged = rows.filter((row) => row.gravity >= gravity.warning)
    .sort((a, b) => gravity[b.findings[0].label] - gravity[a.findings[0].label]);
  return flagged.length > 0 && section("Needs attention", null,
    el("ul", { class: "panel list" },
      flagged.slice(0, mostListed).map((row) => el("li", {},
        chip(row.findings[0].label),
        functionLink(row, row.findings[0].message),
        el("span", { class: "muted place" }, placeOf(row)))),
      flagged.length > mostListed && el("li", { class: "muted" },
        `And ${withCommas(flagged.length - mostListed)} more: choose “Findings” below.`)));
}

function errorList(errors) {
  return errors.length > 0 && section("Inputs that could not be used", null,
    el("div", { class: "panel" }, errors.map((error) =>
      el("details", { class: "entry", open: errors.length === 1 },
        el("summary", {}, chip("error"), " ", el("code", {}, error.file)),
        el("pre", { class: "wrapped" }, error.message)))));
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
      title: "Place", kind: "muted roomy path", key: placeOf,
      cell: (row) => el("span", {}, placeOf(row)),
    },
    {
      title: "Strongest relation", kind: "roomy", key: (row) => row.strongest || null,
      cell: (row) => (row.strongest ? el("code", {}, row.strongest)
        : el("span", { class: "muted" }, row.cause)),
    },
    wasRun ? count("Held", "held", (row) => row.status === "ok")
      : count("Predicted", "predicted", (row) => row.status !== "skipped"),
    run.command === "mutate" &&
      { ...count("Survived", "survived", (row) => row.score !== null), kind: "number roomy" },
    run.command === "mutate" && {
      title: "Score", kind: "number score", key: (row) => row.score,
      cell: (row) => row.score !== null && [meter(row.score), el("span", {}, percent(row.score))],
    },
    {
      title: wasRun ? "Findings" : "Status", kind: "chips", largestFirst: true,
      key: (row) => row.gravity + (row.status === "ok" ? 0 : 0.5),
      cell: (row) => [findingChips(row), row.status !== "ok" && chip(row.status)],
    },
  ].filter(Boolean);
}

function functionTable(run) {
  const filters = {
    All: () => true,
    Findings: (row) => row.gravity > 0,
    Survivors: (row) => row.survived > 0,
    "Left out": (row) => row.status !== "ok",
  };
  let filter = filters.All;
  const table = sortableTable("Functions", functionColumns(run));
  const count = el("span", { class: "muted", role: "status" });
  const search = el("input", {
    type: "search", id: "search", placeholder: "Filter by name or file  ( / )",
    "aria-label": "Filter functions by name or file", oninput: refresh,
  });

  function refresh() {
    const terms = search.value.toLowerCase().split(/\s+/);
    const rows = run.functions.filter((row) =>
      filter(row) && terms.every((term) => row.searchText.includes(term)));
    count.textContent = rows.length === run.functions.length ? withCommas(rows.length)
      : `${withCommas(rows.length)} of ${withCommas(run.functions.length)}`;
    table.show(rows);
  }

  const choices = Object.keys(filters).filter((name) => run.functions.some(filters[name]));
  const choose = (name) => {
    filter = filters[name];
    refresh();
  };
  refresh();
  return section("Functions", [count, el("div", { class: "controls" }, search,
    choices.length > 1 && switcher("Show", choices.map((name) => [name, name]), "All", choose))],
  table.node);
}

function overview(run) {
  run.functions.forEach((row, index) => {
    row.index = index;
    row.gravity = row.findings.reduce((sum, finding) => sum + gravity[finding.label], 0);
    row.searchText = `${row.name} ${row.file} ${row.cause}`.toLowerCase();
  });
  return el("div", {},
    el("h1", { class: "unseen" }, "Summary"),
    summaryTiles(run),
    run.summary.mutants.total > 0 && scorePanels(run.summary),
    attentionList(run.functions),
    errorList(run.errors),
    causeList(run.summary.causes),
    functionTable(run));
}
