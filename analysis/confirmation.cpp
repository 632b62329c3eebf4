#include "analysis/confirmation.h"

#include "relations/inputs/arguments.h"

#include <algorithm>
#include <array>

namespace metarel::analysis {
namespace {

constexpr std::size_t screening_pairs = 600;
constexpr std::size_t confirming_pairs = 4000;
constexpr std::uint64_t confirmation_steps = 300'000'000;
constexpr double confirmation_seconds = 3;

struct IntegerLimits {
  Number magnitude = 0;
  Number length = 0;
};

constexpr std::array<IntegerLimits, 7> ever_narrower = {
    {{2000, 140}, {400, 140}, {100, 80}, {30, 40}, {12, 12}, {6, 8}, {3, 5}}};

void narrow(Signature& signature, const IntegerLimits& limits) {
  for (Variable& variable : signature.variables) {
    if (!relations::is_input(variable) || is_floating(variable.type) ||
        !variable.domain.choices.empty() ||
        (variable.role != Role::data && variable.role != Role::length)) {
      continue;
    }
    const Number limit = variable.role == Role::data ? limits.magnitude : limits.length;
    Range& range = variable.domain.allowed;
    const Range narrower{std::max(range.lowest, -limit), std::min(range.highest, limit)};
    range = narrower.lowest < narrower.highest ? narrower : range;
  }
}

/// Returns whether an integer overflowed.
bool try_held_relations(Examination& examination, std::size_t pairs) {
  Bench bench(examination.function(), *examination.harness.callable, examination.harness.peers,
              examination.limits(confirmation_steps, confirmation_seconds),
              combine(examination.seed, pairs));
  const std::vector<std::size_t> held = examination.with_verdict(Verdict::held);
  for (const std::size_t index : held) {
    const std::uint64_t before = bench.budget().spent();
    const std::uint64_t share = confirmation_steps / held.size();
    relations::Check check = bench.check(examination.relation(index), {pairs, share});
    if (check.verdict == Verdict::held) {
      examination.result.relations[index].pairs_judged += check.pairs_judged;
    } else if (check.verdict == Verdict::violated ||
               (!bench.budget().is_spent() && bench.budget().spent() - before <= share)) {
      RelationResult& relation = examination.result.relations[index];
      relation.finding = Finding::none;
      relation.condition.clear();
      relation.evidence.clear();
      relation.counterexample.reset();
      examination.record(index, std::move(check));
      examination.explain(index, bench);
    }
  }
  examination.result.may_abort = examination.result.may_abort || bench.caller().failures() > 0;
  return bench.caller().overflows() > 0;
}

} // namespace

void confirm_for_export(Examination& examination) {
  Signature& signature = examination.result.function.signature;
  const auto* limits = ever_narrower.begin();
  for (const std::size_t pairs : {screening_pairs, confirming_pairs}) {
    while (try_held_relations(examination, pairs) && limits != ever_narrower.end()) {
      narrow(signature, *limits++);
    }
  }
}

} // namespace metarel::analysis
