#include "report/common/diagnostics.h"

#include "core/lists.h"
#include "report/common/reasons.h"
#include "report/common/wording.h"
#include "report/common/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <optional>
#include <sstream>
#include <tuple>

namespace metarel::report {
namespace {

std::optional<Concern> concern_of(const RelationResult& relation) {
  if (relation.finding.kind == Finding::regression) {
    return Concern::regression;
  }
  if ((relation.required && relation.check.verdict == Verdict::violated) ||
      relation.is_unjudged_requirement()) {
    return Concern::required;
  }
  if (relation.finding.kind == Finding::none) {
    return std::nullopt;
  }
  return relation.finding.kind == Finding::suspect ? Concern::suspect : Concern::fragile;
}

std::string past_of(const FunctionResult& result) {
  return result.change && !result.change->since.empty() ? "at " + result.change->since
                                                        : "in the baseline";
}

std::string regression_message(const RelationResult& relation, const FunctionResult& result) {
  const std::string& name = result.function.name;
  const std::string reason = in_words(relation.check.reason, result);
  if (relation.id == "agreement.answers") {
    const std::optional<Counterexample>& example = relation.check.counterexample;
    const bool has_junk =
        example && !example->calls.empty() &&
        std::ranges::any_of(example->calls.front().results,
                            [](const NamedValue& one) { return !one.unwritten.empty(); });
    const char* const flaw = has_junk ? "leaves a result unwritten" : "gives NaN or infinity";
    return fmt::format("{} {}, for an input that had a finite result {}", name,
                       reason.empty() ? flaw : reason, past_of(result));
  }
  return fmt::format("{} {} {}, which held {}{}", name, reason.empty() ? "breaks" : "has lost",
                     selector_of(relation, result), past_of(result),
                     reason.empty() ? "" : ": " + reason);
}

std::string message_of(Concern concern, const RelationResult& relation,
                       const FunctionResult& result) {
  const std::string& name = result.function.name;
  const std::string id = selector_of(relation, result);
  if (concern == Concern::regression) {
    return regression_message(relation, result);
  }
  if (relation.is_unjudged_requirement()) {
    return fmt::format("the required relation {} was not judged for {}: {}", id, name,
                       in_words(relation.check.reason, result));
  }
  const std::string condition = in_words(relation.finding.condition, result);
  if (concern == Concern::fragile) {
    return fmt::format("{} breaks {} {}", name, id,
                       condition.empty() ? "at extreme magnitudes" : "when " + condition);
  }
  return fmt::format("{} breaks {}{}{}", name,
                     concern == Concern::required ? "the required relation " : "", id,
                     condition.empty() ? "" : " only when " + condition);
}

Diagnostic diagnostic_of(Concern concern, const RelationResult& relation,
                         const FunctionResult& result) {
  return {concern, &relation, message_of(concern, relation, result), example_lines(relation.check),
          in_words(relation.finding.evidence, result)};
}

/// One for those that are accepted, and one for the rest. The plainest relation leads.
void add_regressions(const FunctionResult& result, std::vector<Diagnostic>& diagnostics) {
  for (const bool is_accepted : {false, true}) {
    std::vector<const RelationResult*> all;
    for (const RelationResult& relation : result.relations) {
      if (relation.finding.kind == Finding::regression &&
          relation.finding.accepted == is_accepted) {
        all.push_back(&relation);
      }
    }
    std::ranges::stable_sort(all, {}, [](const RelationResult* one) {
      return std::tuple(one->id != "agreement.answers", !one->check.counterexample,
                        !one->finding.repair, !one->implied_by.empty(), !one->is_equality,
                        one->origin != Origin::catalogue, one->statement.size());
    });
    if (!all.empty()) {
      diagnostics.push_back(diagnostic_of(Concern::regression, *all.front(), result));
      diagnostics.back().others.assign(all.begin() + 1, all.end());
    }
  }
}

std::optional<Diagnostic> change_in(const FunctionResult& result) {
  const std::string& name = result.function.name;
  if (result.change->kind == Change::Kind::incomparable) {
    return Diagnostic{Concern::change, nullptr,
                      fmt::format("{} has another signature than {}, so not all that held there "
                                  "could be checked",
                                  name, past_of(result))};
  }
  if (!result.change->difference) {
    return std::nullopt;
  }
  return Diagnostic{Concern::change, nullptr,
                    fmt::format("{} gives other results than {}, though no relation breaks", name,
                                past_of(result)),
                    counterexample_lines(*result.change->difference)};
}

auto gravity_of(const Diagnostic& diagnostic) {
  const RelationResult* relation = diagnostic.relation;
  return std::tuple(diagnostic.accepted(), diagnostic.concern,
                    relation == nullptr || !relation->finding.repair,
                    relation == nullptr || !relation->finding.condition,
                    relation != nullptr && relation->finding.is_remote,
                    relation == nullptr ? 0 : -relation->finding.confidence.value_or(0));
}

std::string toml_string(std::string_view text) {
  return (std::ostringstream() << std::quoted(text)).str();
}

bool is_notable(const RelationResult& relation) {
  if (relation.finding.is_alarming() || relation.required || relation.score.selected ||
      relation.origin == Origin::user) {
    return true;
  }
  return (relation.check.verdict == Verdict::held || relation.prediction.holds) &&
         relation.implied_by.empty() && !relation.is_idle;
}

/// What went wrong, then what holds, then the rest. An equality says more than an inequality.
auto rank_of(const RelationResult& relation) {
  const auto concern = concern_of(relation);
  const bool is_alarming = concern && concern != Concern::fragile && !relation.finding.accepted;
  const bool stands =
      relation.check.verdict == Verdict::held || relation.check.verdict == Verdict::not_run;
  return std::tuple(!is_alarming, relation.origin != Origin::user && !relation.required, !stands,
                    !relation.score.selected, !relation.is_equality,
                    relation.origin != Origin::discovered,
                    -relation.prediction.probability.value_or(0));
}

} // namespace

std::string_view Diagnostic::label() const {
  constexpr auto labels =
      word_list("regression", "error", "suspect", "warning", "warning", "changed", "fragile");
  return accepted() ? "accepted" : labels.at(static_cast<std::size_t>(concern));
}

std::vector<Diagnostic> diagnose(const FunctionResult& result) {
  const std::string& name = result.function.name;
  std::vector<Diagnostic> diagnostics;
  if (result.change) {
    add_regressions(result, diagnostics);
    if (auto change = diagnostics.empty() ? change_in(result) : std::nullopt) {
      diagnostics.push_back(std::move(*change));
    }
  }
  for (const RelationResult& relation : result.relations) {
    if (const auto concern = concern_of(relation); concern && concern != Concern::regression) {
      diagnostics.push_back(diagnostic_of(*concern, relation, result));
    }
  }
  for (const Incident& incident : result.incidents) {
    Diagnostic diagnostic{incident.out_of_bounds ? Concern::out_of_bounds : Concern::incident,
                          nullptr,
                          name + " " + in_words(incident.cause, result),
                          {}};
    if (!incident.call.arguments.empty()) {
      diagnostic.example.push_back(call_text(incident.call));
      diagnostic.call = &incident.call;
    }
    diagnostics.push_back(std::move(diagnostic));
  }
  std::ranges::stable_sort(diagnostics, {}, gravity_of);
  return diagnostics;
}

std::span<const Location> changed_lines(const Diagnostic& diagnostic,
                                        const FunctionResult& result) {
  return diagnostic.concern == Concern::regression || diagnostic.concern == Concern::change
             ? result.change->lines
             : std::span<const Location>();
}

std::vector<std::string> other_symptoms(const Diagnostic& diagnostic) {
  std::vector<std::string> statements;
  for (const RelationResult* other : diagnostic.others) {
    if (other->implied_by.empty()) {
      statements.push_back(other->statement);
    }
  }
  return statements;
}

Diagnostic leading_suspect(const FunctionResult& result, const Fault& fault) {
  return diagnostic_of(Concern::suspect,
                       result.relations.at(fault.members.front().relations.front()), result);
}

std::vector<std::string> other_symptoms(const FunctionResult& result, const Fault& fault) {
  const std::vector<std::size_t>& own = fault.members.front().relations;
  const auto condition_of = [&](std::size_t index) {
    return in_words(result.relations.at(index).finding.condition, result);
  };
  return mapped(std::span(own).subspan(1), [&](std::size_t index) {
    const std::string condition = condition_of(index);
    return result.relations.at(index).statement +
           (condition.empty() || condition == condition_of(own.front())
                ? ""
                : ", only when " + condition);
  });
}

std::vector<std::string> other_victims(const Fault& fault) {
  return mapped(std::span(fault.members).subspan(1), [](const Fault::Member& member) {
    return fmt::format("{} ({})", member.name, place_text(member.location));
  });
}

std::string confidence_text(double confidence) {
  return percent(std::min(confidence, 0.99)) + " confidence that this is a bug";
}

std::vector<std::string> reading_lines(const RelationResult& relation,
                                       const FunctionResult& result) {
  std::vector<std::string> lines;
  std::istringstream text(joined(in_words(relation.finding.readings, result), "\n"));
  for (std::string line; std::getline(text, line);) {
    intern(lines, line);
  }
  // Several readings share one header, below all of their words.
  std::ranges::stable_partition(lines,
                                [](const std::string& line) { return !line.starts_with(' '); });
  return lines;
}

std::string selector_of(const RelationResult& relation, const FunctionResult& result) {
  bool other_inputs = false;
  bool other_outputs = false;
  for (const RelationResult& other : result.relations) {
    if (other.id == relation.id) {
      other_inputs = other_inputs || other.on != relation.on;
      other_outputs = other_outputs || other.of != relation.of;
    }
  }
  return relation.id +
         (other_inputs && !relation.on.empty() ? " on " + joined(relation.on, ", ") : "") +
         (other_outputs ? " of " + relation.of : "");
}

std::vector<std::string> acceptance_lines(const FunctionResult& result,
                                          std::span<const Diagnostic> diagnostics) {
  std::vector<std::string> selectors;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.relation != nullptr && !diagnostic.accepted() &&
        !diagnostic.relation->is_unjudged_requirement()) {
      selectors.push_back(toml_string(selector_of(*diagnostic.relation, result)));
      for (const RelationResult* other : diagnostic.others) {
        intern(selectors, toml_string(selector_of(*other, result)));
      }
    }
  }
  if (selectors.empty()) {
    return {};
  }
  return {fmt::format("[function.{}]", toml_string(result.function.name)),
          fmt::format("accept = [{}]", joined(selectors, ", "))};
}

std::vector<std::size_t> notable_relations(const FunctionResult& result) {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < result.relations.size(); ++index) {
    if (is_notable(result.relations[index])) {
      indices.push_back(index);
    }
  }
  std::ranges::stable_sort(indices, {},
                           [&](std::size_t index) { return rank_of(result.relations[index]); });
  return indices;
}

std::vector<const Mutant*> survivors_of(const FunctionResult& result) {
  std::vector<const Mutant*> survivors;
  if (result.mutation) {
    for (const MutantResult& mutant : result.mutation->mutants) {
      if (mutant.result == MutantClass::survived) {
        survivors.push_back(&mutant.mutant);
      }
    }
  }
  std::ranges::stable_sort(survivors, {}, &Mutant::location);
  return survivors;
}

} // namespace metarel::report
