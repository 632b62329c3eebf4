#include "core/lists.h"
#include "report/common/diagnostics.h"
#include "report/common/reasons.h"
#include "report/common/unicode.h"
#include "report/common/wording.h"
#include "report/common/words.h"
#include "report/terminal/sections.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace metarel::report {
namespace {

constexpr std::size_t most_relations_listed = 8;
/// An inequality says little, so it only fills up a shorter list.
constexpr std::size_t most_listed_with_inequalities = 4;
constexpr std::size_t detail_indent = 8;

/// For a law between two functions that was predicted and not run.
std::string_view likeness_in(const RelationResult& relation) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> likenesses = {
      {{"round_trip.", "inverses"},
       {"agreement.", "twins"},
       {"derivative.", "a function and its derivative"}}};
  for (const auto& [family, words] : likenesses) {
    if (relation.id.starts_with(family) && !relation.with.empty() && relation.prediction.holds &&
        relation.check.verdict == Verdict::not_run) {
      return words;
    }
  }
  return "";
}

bool is_asked_for(const RelationResult& relation) {
  return relation.required || relation.origin == Origin::user ||
         relation.origin == Origin::discovered || relation.origin == Origin::evolved;
}

bool must_be_listed(const RelationResult& relation) {
  return relation.finding.is_alarming() || relation.score.selected || is_asked_for(relation);
}

Console::Cell verdict_cell(const RelationResult& relation, Command command) {
  if (command == Command::predict) {
    return {};
  }
  if (relation.finding.is_alarming() && !relation.finding.accepted) {
    return {relation.finding.kind == Finding::suspect ? "suspect" : "regression", Style::bad};
  }
  switch (relation.check.verdict) {
  case Verdict::held:
    return {"held", Style::good};
  case Verdict::violated:
    return {"violated", relation.required && !relation.finding.accepted ? Style::bad : Style::dim};
  case Verdict::inconclusive:
    return {"inconclusive", relation.required ? Style::bad : Style::dim};
  default:
    return {"not run", Style::dim};
  }
}

std::string remarks_on(const RelationResult& relation, const FunctionResult& result) {
  std::vector<std::string> remarks;
  const auto remark = [&remarks](bool applies, std::string text) {
    if (applies) {
      remarks.push_back(std::move(text));
    }
  };
  remark(!likeness_in(relation).empty(),
         fmt::format("these two look like {}", likeness_in(relation)));
  remark(relation.check.verdict == Verdict::held && relation.check.effect,
         relation.check.effect.value_or(Contrast{}).samples > 0 ? "in distribution"
                                                                : "for each seed");
  remark(relation.score.selected, "selected");
  remark(relation.required, "required");
  remark(relation.finding.kind == Finding::fragile, "fragile");
  remark(relation.finding.accepted && (relation.finding.kind != Finding::none || relation.required),
         "accepted");
  remark(!relation.implied_by.empty() && !relation.score.selected,
         "implied by " + relation.implied_by);
  remark(relation.check.verdict == Verdict::violated && relation.finding.condition,
         "only when " + in_words(relation.finding.condition, result));
  remark(relation.check.verdict == Verdict::inconclusive && relation.check.reason,
         in_words(relation.check.reason, result));
  return remarks.empty() ? "" : "(" + joined(remarks, ", ") + ")";
}

void print_explanation(Console& console, const Explanation& explanation) {
  std::vector<Console::Row> rows;
  const auto add = [&rows](const Explanation::Influence& influence, std::string_view nameless) {
    rows.push_back(
        {{fmt::format("{:+.2f}", influence.weight),
          influence.weight >= 0 ? Style::good : Style::note, Align::right},
         {influence.line > 0 ? fmt::format("line {}", influence.line) : std::string(nameless),
          Style::dim},
         {shortened(influence.text, 160)}});
  };
  for (const Explanation::Influence& influence : explanation.lines) {
    add(influence, "code");
  }
  for (const Explanation::Influence& influence : explanation.facts) {
    add(influence, "fact");
  }
  console.table(rows, detail_indent);

  const auto neighbours =
      mapped(explanation.neighbours, [&](const Explanation::Neighbour& neighbour) {
        return fmt::format("{} ({} alike{})", neighbour.function, percent(neighbour.similarity),
                           !neighbour.holds   ? ""
                           : *neighbour.holds ? ", holds"
                                              : ", does not hold");
      });
  if (!neighbours.empty()) {
    console.spaces(detail_indent).put("nearest in training: ", Style::dim);
    console.line(joined(neighbours, ", "));
  }
}

void print_heading(Console& console, const FunctionResult& result) {
  const Location& location = result.function.location;
  console.put(result.function.name, Style::bold).spaces(2);
  console.put(place_text({location.file, location.line}), Style::dim);
  if (const Summary summary = summarise(result); summary.score()) {
    console.put(fmt::format("  kills {} of {}", with_commas(summary.killed),
                            counted(summary.killed + summary.survived, "mutant")));
  }
  if (result.real_calls > 0) {
    console.put(fmt::format("  {}, with up to {}", counted(result.real_calls, "real call"),
                            counted(result.largest_call, "number")));
  }
  console.end_line();
  if (result.function.status == Status::not_run) {
    console.spaces(2).line("not run: " + obstacle_of(result).cause, Style::note);
  }
  if (!result.domain.empty()) {
    console.spaces(2).line("checked where " + joined(in_words(result.domain, result), " and "),
                           Style::note);
  }
  if (!doubt_about(result).empty()) {
    console.spaces(2).line(doubt_about(result), Style::note);
  }
}

/// The relations to list, and how many notable ones are left over.
std::pair<std::vector<std::size_t>, std::size_t> choose_rows(const FunctionResult& result,
                                                             bool all) {
  std::vector<std::size_t> listed;
  std::vector<bool> is_listed(result.relations.size());
  const std::vector<std::size_t> notable = notable_relations(result);
  bool shows_likeness = false;
  for (const std::size_t index : notable) {
    const RelationResult& relation = result.relations[index];
    const bool is_first_likeness =
        !likeness_in(relation).empty() && !std::exchange(shows_likeness, true);
    const std::size_t room =
        relation.is_equality ? most_relations_listed : most_listed_with_inequalities;
    if (all || listed.size() < room || is_first_likeness || must_be_listed(relation)) {
      listed.push_back(index);
      is_listed[index] = true;
    }
  }
  const std::size_t left_over = notable.size() - listed.size();
  for (std::size_t index = 0; all && index < result.relations.size(); ++index) {
    if (!is_listed[index]) {
      listed.push_back(index);
    }
  }
  return {listed, left_over};
}

/// A brief list has the likeliest equalities that held and are short enough to take in at a glance.
std::vector<std::size_t> choose_few_rows(const FunctionResult& result, Detail detail) {
  constexpr std::size_t most_in_brief = 2;
  constexpr std::size_t longest_at_a_glance = 60;
  std::vector<std::size_t> notable = notable_relations(result);
  std::ranges::stable_sort(notable, {}, [&](std::size_t index) {
    const RelationResult& relation = result.relations[index];
    return std::tuple(!is_asked_for(relation), relation.check.verdict != Verdict::held,
                      !relation.is_equality, relation.statement.size() > longest_at_a_glance,
                      -relation.prediction.probability.value_or(0));
  });
  const auto asked_for =
      static_cast<std::size_t>(std::ranges::count_if(result.relations, is_asked_for));
  notable.resize(
      std::min(notable.size(), std::max(asked_for, detail == Detail::brief ? most_in_brief : 0)));
  return notable;
}

std::string_view why_none_is_listed(const FunctionResult& result, Command command) {
  if (result.relations.empty()) {
    return "no relation applies";
  }
  const bool was_run = command != Command::predict && result.function.status == Status::ok;
  return was_run ? "no relation held" : "no relation is predicted";
}

} // namespace

void print_function(Console& console, const FunctionResult& result, Command command,
                    Detail detail) {
  const bool all = detail == Detail::all;
  const bool is_short =
      detail < Detail::usual &&
      std::ranges::none_of(
          result.relations,
          [](const auto& relation) { return relation.prediction.explanation.has_value(); });
  const auto [listed, left_over] = is_short
                                       ? std::pair(choose_few_rows(result, detail), std::size_t{0})
                                       : choose_rows(result, all);
  if (listed.empty() && detail == Detail::asked_for) {
    return;
  }
  if (!is_short) {
    console.gap();
  }
  print_heading(console, result);
  std::vector<Console::Row> rows;
  for (const std::size_t index : listed) {
    const RelationResult& relation = result.relations[index];
    const bool is_found = relation.origin == Origin::discovered ||
                          relation.origin == Origin::composed || relation.origin == Origin::evolved;
    rows.push_back(
        {verdict_cell(relation, command),
         {fmt::format("{:>4}", percent(relation.prediction.probability)),
          relation.prediction.holds ? Style::plain : Style::dim},
         {relation.score.killed ? "kills " + with_commas(*relation.score.killed) : ""},
         {is_found ? std::string(word_for(relation.origin)) : relation.id, Style::dim},
         {relation.statement, Style::plain, Align::none},
         {is_short && !is_asked_for(relation) ? "" : remarks_on(relation, result), Style::dim}});
  }
  const std::vector<std::string> lines = console.lay_out(rows, 2);
  for (std::size_t row = 0; row < listed.size(); ++row) {
    const RelationResult& relation = result.relations[listed[row]];
    console.add_laid_out(lines[row]);
    if (all && relation.check.verdict == Verdict::violated) {
      for (const std::string& line : example_lines(relation.check)) {
        console.spaces(detail_indent).line(line, Style::dim);
      }
    }
    if (relation.prediction.explanation) {
      print_explanation(console, *relation.prediction.explanation);
    }
  }
  if (listed.empty()) {
    console.spaces(2).put(why_none_is_listed(result, command), Style::dim);
    const auto unsure =
        std::ranges::find(result.relations, Verdict::inconclusive,
                          [](const RelationResult& relation) { return relation.check.verdict; });
    const bool has_reason = unsure != result.relations.end() && summarise(result).violated == 0;
    console.line(has_reason ? ": " + in_words(unsure->check.reason, result) : "", Style::dim);
  } else if (left_over > 0) {
    console.spaces(2).line(fmt::format("and {} more (--all lists them)", left_over), Style::dim);
  }
}

} // namespace metarel::report
