#include "report/common/diagnostics.h"
#include "report/common/reasons.h"
#include "report/common/summary.h"
#include "report/common/unicode.h"
#include "report/common/wording.h"
#include "report/common/words.h"
#include "report/documents.h"

#include <fmt/core.h>

#include <algorithm>

namespace metarel::report {
namespace {

/// Text that stays text, also in a table. It must not start a line.
std::string prose(std::string_view text) {
  std::string one_line(text);
  std::ranges::replace(one_line, '\n', ' ');
  std::string escaped;
  for (const char letter : printable(one_line)) {
    escaped +=
        std::string_view("\\`*_[]<>|&~$#@").find(letter) == std::string_view::npos ? "" : "\\";
    escaped += letter;
  }
  return escaped;
}

/// More backticks than the text has in a row.
std::string fence_around(std::string_view text, std::size_t least) {
  std::string fence(least, '`');
  while (text.find(fence) != std::string_view::npos) {
    fence += '`';
  }
  return fence;
}

std::string code(std::string_view text) {
  const std::string fence = fence_around(text, 1);
  const std::string_view padding = fence.size() > 1 || text.empty() ? " " : "";
  return fmt::format("{0}{1}{2}{1}{0}", fence, padding, printable(text));
}

std::string code_block(std::span<const std::string> lines) {
  std::string body;
  for (const std::string& line : lines) {
    body += printable(line) + "\n";
  }
  return fmt::format("{0}\n{1}{0}\n\n", fence_around(body, 3), body);
}

std::string markdown_summary(const RunView& run) {
  const Summary& summary = run.summary;
  std::string text = fmt::format("# metarel {}\n\n", word_for(run.command));
  text += fmt::format("- Functions: {} analysed, {} not run, {} skipped\n", with_commas(summary.ok),
                      with_commas(summary.not_run), with_commas(summary.skipped));
  text += fmt::format("- Relations: {} apply, {} predicted", with_commas(summary.relations),
                      with_commas(summary.predicted));
  if (run.command != Command::predict) {
    text += fmt::format(", {} held, {} violated, {} inconclusive\n", with_commas(summary.held),
                        with_commas(summary.violated), with_commas(summary.inconclusive));
    text += fmt::format("- Findings: {}, {} broken, {}, {} fragile, {} accepted",
                        counted(run.faults.size(), "suspect"),
                        counted(summary.broken_requirements, "required relation"),
                        counted(summary.incidents, "warning"), with_commas(summary.fragile),
                        with_commas(summary.accepted));
    if (summary.regressed > 0) {
      text += ", " + counted(summary.regressed, "function") + " regressed";
    }
    if (summary.unjudged_requirements > 0) {
      text += ", " + counted(summary.unjudged_requirements, "required relation") + " not judged";
    }
  }
  if (summary.mutants > 0) {
    const auto share = [&](std::size_t kills) { return percent(summary.share(kills)); };
    text += fmt::format("\n- Mutants: {} killed, {} survived, {} crashed, {} unchanged\n\n",
                        with_commas(summary.killed), with_commas(summary.survived),
                        with_commas(summary.crashed), with_commas(summary.unchanged));
    text += fmt::format("| Relations | All that held | Predicted | The literature's six | Selected "
                        "|\n|---|---|---|---|---|\n| Mutation score | {} | {} | {} | {} |",
                        share(summary.kills.held), share(summary.kills.predicted),
                        share(summary.kills.literature), share(summary.kills.selected));
  }
  text += run.errors.empty() ? "\n\n" : "\n\n## Errors\n\n";
  for (const InputError& error : run.errors) {
    text += fmt::format("In {}: {}\n\n", code(error.file), prose(error.message));
  }
  return text;
}

/// `fault` is that which the diagnostic tells of, if any.
std::string markdown_finding(const FunctionResult& result, const Diagnostic& diagnostic,
                             const Fault* fault = nullptr) {
  const Location& location = result.function.location;
  std::string text =
      fmt::format("**{}** at {}: {}\n\n", diagnostic.label(),
                  code(place_text({location.file, location.line})), prose(diagnostic.message));
  if (const RelationResult* relation = diagnostic.relation) {
    text += fmt::format("- Expected: {}\n", code(relation->statement));
    for (const std::string& evidence : diagnostic.evidence) {
      text += fmt::format("- Evidence: {}\n", prose(evidence));
    }
    for (const Location& line : relation->finding.failing_lines) {
      text += fmt::format("- Only failing pairs reach {}\n", code(place_text(line)));
    }
    if (const auto& repair = relation->finding.repair) {
      text += fmt::format("- It holds if you {} at {}\n", prose(repair->description),
                          code(place_text(repair->location)));
    }
    for (const std::string& symptom : other_symptoms(diagnostic)) {
      text += fmt::format("- It also breaks {}\n", code(symptom));
    }
    if (fault != nullptr) {
      text += fault->confidence ? fmt::format("- {}\n", confidence_text(*fault->confidence)) : "";
      for (const std::string& symptom : other_symptoms(result, *fault)) {
        text += fmt::format("- It also breaks {}\n", code(symptom));
      }
      for (const std::string& victim : other_victims(*fault)) {
        text += fmt::format("- It also shows in {}\n", code(victim));
      }
    }
    text += "\n";
  }
  const auto lines = mapped(changed_lines(diagnostic, result),
                            [](const Location& line) { return code(place_text(line)); });
  text += lines.empty() ? "" : fmt::format("The change is in {}.\n\n", joined(lines, ", "));
  return diagnostic.example.empty() ? text : text + code_block(diagnostic.example);
}

std::string markdown_relation(const RelationResult& relation) {
  std::vector<std::string> facts{std::string(word_for(relation.check.verdict))};
  if (relation.prediction.probability) {
    facts.push_back("probability " + percent(relation.prediction.probability));
  }
  if (relation.score.killed) {
    facts.push_back("kills " + counted(*relation.score.killed, "mutant"));
  }
  if (relation.score.selected) {
    facts.emplace_back("selected");
  }
  if (relation.finding.kind != Finding::none) {
    facts.emplace_back(word_for(relation.finding.kind));
  }
  return fmt::format("- **MR {}**: **if** {} **then** {}\n  - {} ({})\n", prose(relation.id),
                     prose(relation.description.inputs), prose(relation.description.outputs),
                     code(relation.statement), joined(facts, ", "));
}

/// One template for each set of assumptions.
std::string markdown_templates(const FunctionResult& result) {
  std::vector<std::pair<std::string_view, std::vector<std::string>>> groups;
  for (const std::size_t index : notable_relations(result)) {
    const RelationResult& relation = result.relations[index];
    const bool is_refuted = relation.check.verdict == Verdict::violated && !relation.required &&
                            relation.finding.kind == Finding::none &&
                            relation.origin != Origin::user;
    if (is_refuted) {
      continue;
    }
    const std::string_view assuming = relation.description.assuming;
    auto group = std::ranges::find(groups, assuming, &decltype(groups)::value_type::first);
    if (group == groups.end()) {
      group = groups.insert(group, {assuming, {}});
    }
    group->second.push_back(markdown_relation(relation));
  }
  std::string text;
  for (const auto& [assuming, relations] : groups) {
    text += "**In the domain of** " + prose(domain_text(result));
    text += result.domain.empty()
                ? ""
                : " **where** " + prose(joined(in_words(result.domain, result), " and "));
    text += assuming.empty() ? "" : " **assuming that** " + prose(assuming);
    text += fmt::format(" **the following metamorphic relation{} should hold**\n\n{}\n",
                        relations.size() == 1 ? "" : "s", joined(relations, ""));
  }
  return text.empty() ? "No relation was found.\n\n" : text;
}

std::string markdown_function(const FunctionResult& result) {
  const Function& function = result.function;
  std::string text =
      fmt::format("### {}\n\nDefined at {}.\n\n", code(function.name),
                  code(place_text({function.location.file, function.location.line})));
  if (function.status != Status::ok) {
    text += fmt::format("{}: {}\n\n", function.status == Status::skipped ? "Skipped" : "Not run",
                        prose(obstacle_of(result).remedy));
  }
  if (!doubt_about(result).empty()) {
    text += fmt::format("It is {}.\n\n", doubt_about(result));
  }
  if (function.status != Status::skipped) {
    text += markdown_templates(result);
  }
  const std::vector<const Mutant*> survivors = survivors_of(result);
  text += survivors.empty() ? "" : "Surviving mutants:\n\n";
  for (const Mutant* mutant : survivors) {
    text +=
        fmt::format("- {}: {}\n", code(place_text(mutant->location)), prose(mutant->description));
  }
  return survivors.empty() ? text : text + "\n";
}

} // namespace

void write_markdown(const RunView& run, const TextSink& sink) {
  sink(markdown_summary(run));
  std::string_view heading = "## Findings\n\n";
  for (const Fault& fault : run.faults) {
    const FunctionResult& result = run.functions[fault.members.front().function];
    sink(std::string(std::exchange(heading, "")) +
         markdown_finding(result, leading_suspect(result, fault), &fault));
  }
  for (const FunctionResult& result : run.functions) {
    for (const Diagnostic& diagnostic : diagnose(result)) {
      if (diagnostic.concern != Concern::suspect || diagnostic.accepted()) {
        sink(std::string(std::exchange(heading, "")) + markdown_finding(result, diagnostic));
      }
    }
  }
  sink("## Functions\n\n");
  for (const FunctionResult& result : run.functions) {
    sink(markdown_function(result));
  }
}

} // namespace metarel::report
