#include "analysis/bench/examination.h"

#include "analysis/bench/significance.h"
#include "analysis/bench/unwritten.h"
#include "core/lists.h"
#include "engine/judge/shrink.h"
#include "laws/notation/describe.h"

namespace metarel::analysis {

bool Examination::is_idle(const Target& target) const {
  return !unmoved.empty() && !target.on.empty() &&
         std::ranges::all_of(target.on,
                             [&](VariableId input) { return unmoved[input].contains(target.of); });
}

std::vector<std::size_t> Examination::with_verdict(Verdict verdict) const {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < result.relations.size(); ++index) {
    if (result.relations[index].check.verdict == verdict && !result.relations[index].is_idle) {
      indices.push_back(index);
    }
  }
  return indices;
}

std::size_t Examination::add(Law relation, Origin origin, engine::Check check) {
  candidates.push_back({.relation = std::move(relation), .origin = origin});
  broken_by.emplace_back();
  result.relations.push_back(outline_relation(function(), candidates.back()));
  record(candidates.size() - 1, std::move(check));
  return candidates.size() - 1;
}

void Examination::record(std::size_t index, engine::Check check) {
  CheckResult& noted = result.relations[index].check;
  noted = {
      .verdict = check.verdict, .pairs_judged = check.pairs_judged, .real_pairs = noted.real_pairs};
  if (check.doubt != Doubt::none) {
    noted.reason = Unsettled{check.doubt, check.pairs_judged, check.pairs_drawn};
  }
  if (check.contrast) {
    noted.effect = check.contrast;
    noted.effect->p_value = p_value_of(*check.contrast);
  }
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
  Counterexample example = record_pair(trial, bench.subjects_of(relation(index)), pair);
  if (keeps_junk(trial) && !trial.is_random()) {
    mark_unwritten(example, relation(index), pair, bench, limits(steps_for_a_call, 1));
  }
  result.relations[index].check.counterexample = std::move(example);
  broken_by[index] = std::move(pair);
}

RelationResult outline_relation(const Function& function, const Candidate& candidate) {
  const Law& relation = candidate.relation;
  const std::vector<Variable>& variables = function.signature.variables;
  const std::optional<double> probability = candidate.expectation.probability;
  RelationResult result{.id = relation.id,
                        .of = variables[relation.target.of].name,
                        .with = mapped(relation.peers, &Law::Peer::name),
                        .origin = candidate.origin,
                        .statement = laws::statement_of(relation, function),
                        .description = laws::description_of(relation, function),
                        .is_equality = relation.claim.comparator == Comparator::equal,
                        .required = candidate.required,
                        .prediction = {probability, probability >= 0.5}};
  // That a result is finite says no more than a bound does.
  result.is_equality = result.is_equality && !result.statement.starts_with("finite(");
  for (const VariableId id : relation.target.on) {
    result.on.push_back(variables[id].name);
  }
  return result;
}

} // namespace metarel::analysis
