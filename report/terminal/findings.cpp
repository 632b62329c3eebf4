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
constexpr std::size_t most_suspects_named = 4;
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

void print_lines_at_fault(Console& console, Sources& sources, const Finding& finding) {
  const std::span<const Location> lines = finding.failing_lines;
  for (std::size_t index = 0; index < std::min(lines.size(), most_failing_lines); ++index) {
    const Location& line = lines[index];
    if (index == 0 || line.file != lines[index - 1].file || !sources.line(line.file, line.line)) {
      print_prefix(console, line, "note", Style::note)
          .line(lines.size() == 1 ? "only failing pairs reach this line"
                                  : "only failing pairs reach these lines");
    }
    print_source_line(console, sources, line);
  }
  if (lines.size() > most_failing_lines) {
    console.line(fmt::format("       | and {} more", lines.size() - most_failing_lines),
                 Style::dim);
  }
  if (const auto& repair = finding.repair) {
    print_prefix(console, repair->location, "hint", Style::note)
        .line("the relation holds if you " + repair->description);
    print_source_line(console, sources, repair->location);
    print_carets(console, sources, {&repair->location, 1}, Style::good);
  }
}

void print_diagnostic(Console& console, const FunctionResult& result, const Diagnostic& diagnostic,
                      Sources& sources) {
  console.gap();
  print_headline(console, result, diagnostic);
  if (diagnostic.relation == nullptr) {
    print_labelled(console, "input", diagnostic.example);
    return;
  }
  print_labelled(console, "expected", {&diagnostic.relation->statement, 1});
  print_labelled(console, "found", diagnostic.example);
  print_labelled(console, "evidence", diagnostic.evidence);
  print_lines_at_fault(console, sources, diagnostic.relation->finding);
}

/// One fault often breaks several relations, so only the best explained is told in full.
void print_suspects(Console& console, const FunctionResult& result,
                    std::span<const Diagnostic> suspects, Sources& sources, bool all) {
  const auto condition_of = [&](const Diagnostic& suspect) {
    return in_words(suspect.relation->finding.condition, result);
  };
  std::vector<std::string> others;
  for (const Diagnostic& suspect : suspects) {
    if (all || &suspect == suspects.data()) {
      print_diagnostic(console, result, suspect, sources);
    } else if (others.size() + 1 < most_suspects_named) {
      const std::string condition = condition_of(suspect);
      others.push_back(suspect.relation->statement +
                       (condition.empty() || condition == condition_of(suspects.front())
                            ? ""
                            : ", only when " + condition));
    }
  }
  const bool leaves_some_out = !all && suspects.size() > most_suspects_named;
  if (leaves_some_out) {
    others.push_back(
        fmt::format("and {} more (--all lists them)", suspects.size() - most_suspects_named));
  }
  print_labelled(console, "also", others);
  if (leaves_some_out) {
    console.spaces(4).line("If this is intended, accept it with --write-baseline FILE.",
                           Style::dim);
  } else if (const auto lines = acceptance_lines(result, suspects); !lines.empty()) {
    console.spaces(4).line("If this is intended, accept it in metarel.toml:", Style::dim);
    for (const std::string& line : lines) {
      console.spaces(8).line(line);
    }
  }
}

std::vector<Diagnostic> diagnostics_about(const FunctionResult& result, Concern concern, bool all) {
  std::vector<Diagnostic> diagnostics = diagnose(result);
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    return diagnostic.concern != concern || (diagnostic.accepted() && !all);
  });
  return diagnostics;
}

} // namespace

void print_findings(Console& console, const FunctionResult& result, Sources& sources, bool all) {
  for (const Concern concern : {Concern::incident, Concern::out_of_bounds, Concern::required}) {
    for (const Diagnostic& diagnostic : diagnostics_about(result, concern, all)) {
      print_diagnostic(console, result, diagnostic, sources);
    }
  }
  print_suspects(console, result, diagnostics_about(result, Concern::suspect, all), sources, all);
}

void print_fragile(Console& console, const FunctionResult& result, bool all) {
  for (const Diagnostic& diagnostic : diagnostics_about(result, Concern::fragile, all)) {
    print_headline(console, result, diagnostic);
    print_labelled(console, "cause", diagnostic.evidence);
    if (!all) {
      return;
    }
    print_labelled(console, "expected", {&diagnostic.relation->statement, 1});
    print_labelled(console, "found", diagnostic.example);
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
