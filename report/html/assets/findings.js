// A function's findings, each laid out like a compiler's diagnostic.

function sourceLineAt(detail, { file, line }) {
  const excerpt = detail.source.find((candidate) => candidate.file === file);
  return excerpt?.lines.find(([number]) => number === line)?.[1];
}

/** The text, with the `begin` to `end` of each mark wrapped in a <mark> of its `kind`. */
function markedText(text, marks) {
  const parts = [];
  let done = 0;
  for (const { begin, end, kind } of marks.filter((mark) => mark.end).sort((a, b) => a.begin - b.begin)) {
    if (begin >= done) {
      parts.push(text.slice(done, begin), el("mark", { class: kind }, text.slice(begin, end)));
      done = end;
    }
  }
  return [parts, text.slice(done)];
}

/** A line of source. What wraps stays within its indentation. */
function codeLine(text, marks) {
  const depth = text.length - text.trimStart().length;
  const moved = marks.map(({ begin, end, kind }) => ({ begin: begin - depth, end: end - depth, kind }));
  return el("pre", { class: "code-line" }, el("span", { class: "indent" }, text.slice(0, depth)),
    el("span", { class: "wrapped" }, markedText(text.slice(depth), moved)));
}

function quotedLine(detail, place) {
  const text = sourceLineAt(detail, place);
  return el("div", { class: "quoted" }, el("div", { class: "muted path" }, placeOf(place)),
    text && codeLine(text, [{ ...place, kind: "suspect" }]));
}

function exampleBlock(lines) {
  return lines?.length > 0 && el("pre", { class: "wrapped hanging" },
    lines.map((line) => el("span", {}, line, "\n")));
}

/** The evidence has percentages too, which answer another question. */
function probabilityEntry({ probability, evidence }) {
  return probability && evidence.some((text) => /\(\d+%\)$/.test(text)) && [
    `${probability} that the code as written satisfies it, judged without names or comments.`,
    footnote("The percentages in the evidence are the chance that it was meant to. They can be ",
      "high where this one is low, as the model sees a fault in the code too.")];
}

function findingCard(detail, finding, open) {
  const { repair, acceptance } = finding;
  return disclosure(`finding.${finding.message}`, { class: `panel finding ${finding.label}`, open },
    [chip(finding.label), " ", el("b", {}, finding.message), " ",
      el("span", { class: "muted path" }, placeOf(finding))],
    () => definitions([
      ["Expected", finding.statement && el("code", {}, finding.statement)],
      [finding.statement ? "Found" : "Input", exampleBlock(finding.example)],
      ["It also breaks", exampleBlock(finding.also)],
      ["The change is in", finding.changedLines.map((line) => quotedLine(detail, line))],
      ["Rating", finding.confidence],
      [finding.label === "fragile" ? "Cause" : "Evidence", finding.evidence?.map((text) => el("div", {}, text))],
      ["It holds if", exampleBlock(finding.readings)],
      ["Probability", probabilityEntry(finding)],
      ["Only failing pairs reach", finding.failingLines?.map((line) => quotedLine(detail, line))],
      ["Hint", repair && [`The relation holds if you ${repair.description}.`, quotedLine(detail, repair)]],
      ["If this is intended", acceptance?.length > 0 &&
        ["Accept it in ", el("code", {}, "metarel.toml"), ":", exampleBlock(acceptance)]],
    ]));
}

/** The rows of the other functions whose suspects have the same cause. */
function sharersOf(run, row) {
  const fault = run.faults.find(({ rows }) => rows.includes(row.index));
  return (fault?.rows ?? []).filter((index) => index !== row.index).map((index) => run.functions[index]);
}

/** A function's suspects have one cause, so the first stands for the rest. */
function findingsSection(detail, sharers) {
  const [, ...symptoms] = detail.findings.filter(({ label }) => label === "suspect");
  const startsOpen = ({ label }, index) => label !== "fragile" && label !== "accepted" &&
    detail.findings[index - 1]?.label !== label;
  const sameCause = [
    symptoms.length > 0 && disclosure("symptoms", { class: "panel entry symptoms" },
      `The same cause breaks ${counted(symptoms.length, "more relation")}`,
      () => symptoms.map((finding) => findingCard(detail, finding, false))),
    sharers.length > 0 && notice("The same cause shows in ",
      sharers.map((row, index) => [index > 0 && ", ", functionLink(row, el("code", {}, row.name))]), "."),
  ];
  return detail.findings.length > 0 && section("Findings", null,
    detail.findings.map((finding, index) => !symptoms.includes(finding) &&
      [findingCard(detail, finding, startsOpen(finding, index)), finding.label === "suspect" && sameCause]));
}
