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

function quotedLine(detail, place, kind) {
  const text = sourceLineAt(detail, place);
  return el("pre", {}, el("span", { class: "muted" }, placeOf(place)), "  ",
    text && markedText(text, [{ ...place, kind }]));
}

/** `entries` holds [term, content] pairs. Those without content are left out. */
function definitions(entries) {
  return el("dl", {}, entries.map(([term, content]) =>
    Boolean(content) && content.length !== 0 && [el("dt", {}, term), el("dd", {}, content)]));
}

function exampleBlock(lines) {
  return lines?.length > 0 && el("pre", { class: "wrapped" }, lines.join("\n"));
}

function findingCard(detail, finding, isOpen) {
  const { repair, acceptance } = finding;
  return el("details", { class: `panel finding ${finding.label}`, open: isOpen },
    el("summary", {}, chip(finding.label), " ", el("b", {}, finding.message)),
    definitions([
      ["Expected", finding.statement && el("code", {}, finding.statement)],
      [finding.statement ? "Found" : "Input", exampleBlock(finding.example)],
      ["Evidence", finding.evidence?.map((text) => el("div", {}, text))],
      ["Only failing pairs reach", finding.failingLines?.map((line) => quotedLine(detail, line))],
      ["Hint", repair &&
        [`The relation holds if you ${repair.description}.`, quotedLine(detail, repair, "killed")]],
      ["If this is intended", acceptance?.length > 0 &&
        ["Accept it in ", el("code", {}, "metarel.toml"), ":", exampleBlock(acceptance)]],
    ]));
}

/** One fault often breaks several relations, so only the first of each kind starts open. */
function findingsSection(detail) {
  const startsOpen = ({ label }, index) => label !== "fragile" && label !== "accepted" &&
    detail.findings[index - 1]?.label !== label;
  return detail.findings.length > 0 && section("Findings", null,
    detail.findings.map((finding, index) =>
      findingCard(detail, finding, startsOpen(finding, index))));
}
