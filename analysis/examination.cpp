#include "analysis/examination.h"

#include "relations/checking/shrink.h"
#include "relations/describe.h"

namespace metarel::analysis {

Bench::Bench(const Function& function, Callable& callable, std::span<const Peer> peers,
             const Limits& limits, Hash seed)
    : budget_(limits.steps, limits.spare_seconds, limits.cut_short),
      caller_(function, callable, budget_, limits.steps_for_a_call), sources_(caller_, seed) {
  for (const Peer& peer : peers) {
    peers_.emplace_back(*peer.function, *peer.callable, budget_, CallOptions{}.step_budget);
  }
}

relations::Check Bench::check(const BoundRelation& relation, const relations::Effort& effort) {
  relations::Trial own = trial(relation);
  return relations::check_relation(own, sources_, effort);
}

std::vector<std::size_t> Examination::with_verdict(Verdict verdict) const {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < result.relations.size(); ++index) {
    if (result.relations[index].verdict == verdict) {
      indices.push_back(index);
    }
  }
  return indices;
}

std::size_t Examination::add_held(BoundRelation relation, Origin origin, std::size_t pairs_judged) {
  candidates.push_back({.relation = std::move(relation), .origin = origin});
  broken_by.emplace_back();
  RelationResult& added =
      result.relations.emplace_back(outline_relation(function(), candidates.back()));
  added.verdict = Verdict::held;
  added.pairs_judged = pairs_judged;
  return candidates.size() - 1;
}

void Examination::record(std::size_t index, relations::Check check) {
  RelationResult& outcome = result.relations[index];
  outcome.verdict = check.verdict;
  outcome.reason = std::move(check.reason);
  outcome.pairs_judged = check.pairs_judged;
  broken_by[index] = std::move(check.broken_by);
}

void Examination::explain(std::size_t index, Bench& bench) {
  if (broken_by[index]) {
    relations::Trial trial = bench.trial(relation(index));
    result.relations[index].counterexample =
        trial.record(relations::shrink(trial, *broken_by[index]));
  }
}

RelationResult outline_relation(const Function& function, const Candidate& candidate) {
  const BoundRelation& relation = candidate.relation;
  const std::vector<Variable>& variables = function.signature.variables;
  RelationResult result{.id = relation.id,
                        .of = variables[relation.target.of].name,
                        .origin = candidate.origin,
                        .statement = relations::statement_of(relation, function),
                        .description = relations::description_of(relation, function),
                        .probability = candidate.expectation.probability,
                        .predicted = candidate.expectation.probability.value_or(0) >= 0.5,
                        .required = candidate.required};
  for (const VariableId id : relation.target.on) {
    result.on.push_back(variables[id].name);
  }
  return result;
}

} // namespace metarel::analysis
