#include "analysis/bench/examination.h"

#include "engine/judge/shrink.h"
#include "laws/notation/describe.h"

#include <fmt/core.h>

namespace metarel::analysis {
namespace {

std::string doubt_in_words(const engine::Check& check) {
  const auto shortage = [&](std::string_view cause) {
    return fmt::format("only {} of {} pairs could be judged: {}", check.pairs_judged,
                       check.pairs_drawn, cause);
  };
  switch (check.doubt) {
  case Doubt::results_vary:
    return "its results vary for one input";
  case Doubt::never_varied:
    return "the output never varied";
  case Doubt::too_slow:
    return shortage("the function is too slow for more");
  case Doubt::changes_leave_domain:
    return shortage("the changed inputs leave its domain, or a side has no finite value");
  case Doubt::unjudged:
    return shortage("the others were outside its domain, overflowed or were lost in rounding");
  case Doubt::none:
    break;
  }
  return "";
}

} // namespace

std::vector<std::size_t> Examination::with_verdict(Verdict verdict) const {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < result.relations.size(); ++index) {
    if (result.relations[index].verdict == verdict) {
      indices.push_back(index);
    }
  }
  return indices;
}

std::size_t Examination::add_held(Law relation, Origin origin, std::size_t pairs_judged) {
  candidates.push_back({.relation = std::move(relation), .origin = origin});
  broken_by.emplace_back();
  RelationResult& added =
      result.relations.emplace_back(outline_relation(function(), candidates.back()));
  added.verdict = Verdict::held;
  added.pairs_judged = pairs_judged;
  return candidates.size() - 1;
}

void Examination::record(std::size_t index, engine::Check check) {
  RelationResult& outcome = result.relations[index];
  outcome.verdict = check.verdict;
  outcome.reason = doubt_in_words(check);
  outcome.pairs_judged = check.pairs_judged;
  broken_by[index] = std::move(check.broken_by);
}

void Examination::explain(std::size_t index, Bench& bench) {
  if (broken_by[index]) {
    engine::Trial trial = bench.trial(relation(index));
    exhibit(index, bench, engine::shrink(trial, *broken_by[index]));
  }
}

void Examination::exhibit(std::size_t index, Bench& bench, Pair pair) {
  engine::Trial trial = bench.trial(relation(index));
  result.relations[index].counterexample =
      record_pair(trial, bench.subjects_of(relation(index)), pair);
  broken_by[index] = std::move(pair);
}

RelationResult outline_relation(const Function& function, const Candidate& candidate) {
  const Law& relation = candidate.relation;
  const std::vector<Variable>& variables = function.signature.variables;
  RelationResult result{.id = relation.id,
                        .of = variables[relation.target.of].name,
                        .origin = candidate.origin,
                        .statement = laws::statement_of(relation, function),
                        .description = laws::description_of(relation, function),
                        .probability = candidate.expectation.probability,
                        .predicted = candidate.expectation.probability.value_or(0) >= 0.5,
                        .required = candidate.required};
  for (const VariableId id : relation.target.on) {
    result.on.push_back(variables[id].name);
  }
  return result;
}

} // namespace metarel::analysis
