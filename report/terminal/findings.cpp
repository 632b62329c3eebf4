#include "report/common/diagnostics.h"
#include "report/common/reasons.h"
#include "report/common/unicode.h"
#include "report/common/wording.h"
#include "report/terminal/sections.h"

#include <fmt/core.h>

#include <algorithm>

namespace metarel::report {
namespace {

constexpr std::size_t label_width = 14;
constexpr std::size_t longest_source_line = 200;
constexpr std::size_t most_failing_lines = 6;
constexpr std::size_t most_others_named = 3;
constexpr std::size_t most_survivors_listed = 6;

std::string displayed_source(std::string_view text) {
  std::string spaced;
  for (const char letter : shortened(text, longest_source_line)) {
    letter == '\t' ? spaced.append(4, ' ') : spaced.append(1, letter);
  }
  return printable(spaced);
}

void print_source_line(Console& console, Sources& sources, const Location& location) {
  if (const auto text = sources.line(location.file, location.line)) {
    console.put(fmt::format("{:>6} | ", location.line), Style::dim).line(displayed_source(*text));
  }
}

/// Underlines the locations' tokens. They are on one line, from left to right.
void print_carets(Console& console, Sources& sources, std::span<const Location> locations,
                  Style style) {
  std::string carets;
  for (const Location& location : locations) {
    const auto token = sources.token_at(location);
    if (token && token->end <= longest_source_line) {
      const std::string_view text = *sources.line(location.file, location.line);
      carets.resize(
          std::max(carets.size(), width_of(displayed_source(text.substr(0, token->begin)))), ' ');
      carets.resize(std::max(carets.size(), width_of(displayed_source(text.substr(0, token->end)))),
                    '^');
    }
  }
  if (!carets.empty()) {
    console.put("       | ", Style::dim).line(carets, style);
  }
}

Console& print_prefix(Console& console, const Location& location, std::string_view label,
                      Style style) {
  return console.put(place_text(location) + ": ", Style::bold).put(label, style).put(": ", style);
}

void print_labelled(Console& console, std::string_view label, std::span<const std::string> lines) {
  for (const std::string& line : lines) {
    console.put(fmt::format("    {:<{}}", &line == lines.data() ? label : "", label_width - 4),
                Style::dim);
    console.line(line);
  }
}

void print_headline(Console& console, const FunctionResult& result, const Diagnostic& diagnostic) {
  const Location& location = result.function.location;
  const bool fails_run = diagnostic.concern <= Concern::suspect;
  print_prefix(console, {location.file, location.line}, diagnostic.label(),
               diagnostic.accepted() ? Style::note : (fails_run ? Style::bad : Style::warning))
      .line(diagnostic.message, fails_run ? Style::bold : Style::plain);
}

/// `lead` goes on with "this line".
void print_lines(Console& console, Sources& sources, std::span<const Location> lines,
                 const std::string& lead) {
  for (std::size_t index = 0; index < std::min(lines.size(), most_failing_lines); ++index) {
    const Location& line = lines[index];
    if (index == 0 || line.file != lines[index - 1].file || !sources.line(line.file, line.line)) {
      print_prefix(console, line, "note", Style::note)
          .line(lead + (lines.size() == 1 ? " this line" : " these lines"));
    }
    print_source_line(console, sources, line);
  }
  if (lines.size() > most_failing_lines) {
    console.line(fmt::format("       | and {} more", lines.size() - most_failing_lines),
                 Style::dim);
  }
}

void print_lines_at_fault(Console& console, Sources& sources, const Finding& finding) {
  print_lines(console, sources, finding.failing_lines, "only failing pairs reach");
  if (const auto& repair = finding.repair) {
    print_prefix(console, repair->location, "hint", Style::note)
        .line("the relation holds if you " + repair->description);
    print_source_line(console, sources, repair->location);
    print_carets(console, sources, {&repair->location, 1}, Style::good);
  }
}

void print_some(Console& console, std::string_view label, std::vector<std::string> lines) {
  if (lines.size() > most_others_named) {
    const std::size_t rest = lines.size() - most_others_named;
    lines.resize(most_others_named);
    lines.push_back(fmt::format("and {} more (--all lists them)", rest));
  }
  print_labelled(console, label, lines);
}

void print_diagnostic(Console& console, const FunctionResult& result, const Diagnostic& diagnostic,
                      Sources& sources, std::optional<double> confidence = {}) {
  console.gap();
  print_headline(console, result, diagnostic);
  if (diagnostic.relation == nullptr) {
    print_labelled(console, "input", diagnostic.example);
    print_lines(console, sources, changed_lines(diagnostic, result), "the change is in");
    return;
  }
  print_labelled(console, "expected", {&diagnostic.relation->statement, 1});
  print_labelled(console, "found", diagnostic.example);
  if (confidence) {
    print_labelled(console, "rating", {{confidence_text(*confidence)}});
  }
  print_labelled(console, "evidence", diagnostic.evidence);
  print_labelled(console, "holds if", reading_lines(*diagnostic.relation, result));
  print_some(console, "also", other_symptoms(diagnostic));
  print_lines(console, sources, changed_lines(diagnostic, result), "the change is in");
  print_lines_at_fault(console, sources, diagnostic.relation->finding);
}

std::vector<Diagnostic> diagnostics_about(const FunctionResult& result, Concern concern, bool all) {
  std::vector<Diagnostic> diagnostics = diagnose(result);
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    return diagnostic.concern != concern || (diagnostic.accepted() && !all);
  });
  return diagnostics;
}

void print_acceptance(Console& console, const RunView& run, const Fault& fault) {
  std::size_t relations = 0;
  for (const Fault::Member& member : fault.members) {
    relations += member.relations.size();
  }
  if (relations > most_others_named + 1) {
    console.spaces(4).line("If this is intended, accept it with --write-baseline FILE.",
                           Style::dim);
    return;
  }
  console.spaces(4).line("If this is intended, accept it in metarel.toml:", Style::dim);
  for (const Fault::Member& member : fault.members) {
    const FunctionResult& result = run.functions[member.function];
    for (const std::string& line :
         acceptance_lines(result, diagnostics_about(result, Concern::suspect, false))) {
      console.spaces(8).line(line);
    }
  }
}

} // namespace

void print_fault(Console& console, const RunView& run, const Fault& fault, Sources& sources,
                 bool all) {
  if (all) {
    for (const Fault::Member& member : fault.members) {
      const FunctionResult& result = run.functions[member.function];
      for (const Diagnostic& suspect : diagnostics_about(result, Concern::suspect, false)) {
        print_diagnostic(console, result, suspect, sources, suspect.relation->finding.confidence);
      }
    }
  } else {
    const FunctionResult& result = run.functions[fault.members.front().function];
    print_diagnostic(console, result, leading_suspect(result, fault), sources, fault.confidence);
    print_some(console, "also", other_symptoms(result, fault));
    print_some(console, "also in", other_victims(fault));
  }
  print_acceptance(console, run, fault);
}

void print_change(Console& console, const FunctionResult& result, Concern concern, Sources& sources,
                  bool all) {
  for (const Diagnostic& diagnostic : diagnostics_about(result, concern, all)) {
    print_diagnostic(console, result, diagnostic, sources);
    if (concern == Concern::regression && !diagnostic.accepted()) {
      console.spaces(4).line(
          result.change->since.empty()
              ? "If this is intended, write the baseline again with --record-held."
              : "If this is intended, accept it with --write-baseline FILE.",
          Style::dim);
    }
  }
}

void print_errors(Console& console, const FunctionResult& result, Sources& sources, bool all) {
  for (const Diagnostic& diagnostic : diagnostics_about(result, Concern::required, all)) {
    print_diagnostic(console, result, diagnostic, sources);
  }
}

void print_warnings(Console& console, const FunctionResult& result, Sources& sources, bool all) {
  for (const Diagnostic& diagnostic : diagnose(result)) {
    if ((diagnostic.relation == nullptr && diagnostic.concern != Concern::change) ||
        (all && diagnostic.concern == Concern::suspect && diagnostic.accepted())) {
      print_diagnostic(console, result, diagnostic, sources);
    }
  }
}

bool print_fragile(Console& console, const FunctionResult& result, bool all) {
  for (const Diagnostic& diagnostic : diagnostics_about(result, Concern::fragile, all)) {
    if (!all && diagnostic.relation->finding.is_remote) {
      return false;
    }
    print_headline(console, result, diagnostic);
    print_labelled(console, "cause", diagnostic.evidence);
    if (!all) {
      break;
    }
    print_labelled(console, "expected", {&diagnostic.relation->statement, 1});
    print_labelled(console, "found", diagnostic.example);
  }
  return true;
}

void print_readings(Console& console, const FunctionResult& result, bool all) {
  for (const RelationResult& relation : result.relations) {
    if (relation.finding.kind == Finding::none && !relation.finding.readings.empty()) {
      const Location& location = result.function.location;
      print_prefix(console, {location.file, location.line}, "note", Style::note)
          .line(fmt::format("{} breaks {} only as metarel called it", result.function.name,
                            selector_of(relation, result)));
      print_labelled(console, "not if", reading_lines(relation, result));
      if (!all) {
        return;
      }
    }
  }
}

void print_survivors(Console& console, const FunctionResult& result, Sources& sources, bool all) {
  const std::vector<const Mutant*> survivors = survivors_of(result);
  const std::size_t listed = std::min(survivors.size(), all ? SIZE_MAX : most_survivors_listed);
  std::vector<Location> on_line;
  for (std::size_t index = 0; index < listed; ++index) {
    const Location& location = survivors[index]->location;
    print_prefix(console, location, "survived", Style::warning).put(survivors[index]->description);
    console.line(" (" + result.function.name + ")", Style::dim);
    on_line.push_back(location);
    const Location* next = index + 1 < listed ? &survivors[index + 1]->location : nullptr;
    if (next == nullptr || next->line != location.line || next->file != location.file) {
      print_source_line(console, sources, location);
      print_carets(console, sources, on_line, Style::warning);
      on_line.clear();
    }
  }
  if (listed < survivors.size()) {
    console.line(fmt::format("and {} more in {} (--all lists them)",
                             with_commas(survivors.size() - listed), result.function.name),
                 Style::dim);
  }
}

} // namespace metarel::report
