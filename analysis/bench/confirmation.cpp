#include "analysis/bench/confirmation.h"

#include "analysis/bench/implication.h"
#include "engine/draw/arguments.h"

#include <algorithm>
#include <array>

namespace metarel::analysis {
namespace {

constexpr std::size_t screening_pairs = 600;
constexpr std::size_t confirming_pairs = 4000;
constexpr std::uint64_t confirmation_steps = 300'000'000;
/// The least that one law gets for its test. It bounds the time that a slow test takes, too.
constexpr std::uint64_t steps_for_a_test = 40'000'000;
constexpr double confirmation_seconds = 3;
constexpr std::size_t most_left_out = 40;

struct IntegerLimits {
  Number magnitude = 0;
  Number length = 0;
};

constexpr std::array<IntegerLimits, 7> ever_narrower = {
    {{2000, 140}, {400, 140}, {100, 80}, {30, 40}, {12, 12}, {6, 8}, {3, 5}}};

void narrow(Signature& signature, const IntegerLimits& limits) {
  for (Variable& variable : signature.variables) {
    if (!engine::is_input(variable) || is_floating(variable.type) ||
        !variable.domain.choices.empty() ||
        (variable.role != Role::data && variable.role != Role::length)) {
      continue;
    }
    const Number limit = variable.role == Role::data ? limits.magnitude : limits.length;
    Range& range = variable.domain.allowed;
    const Range narrower = overlap(range, {-limit, limit});
    range = narrower.lowest < narrower.highest ? narrower : range;
  }
}

Hash seed_for(const Examination& examination, std::size_t pairs) {
  return combine(examination.seed, pairs);
}

/// Each law has a budget of its own, so that a slow one leaves the others their tests.
engine::Check try_law(Examination& examination, const Law& law, Bench& bench, std::size_t pairs,
                      std::uint64_t steps) {
  bench.renew_budget(examination.limits(steps, confirmation_seconds));
  engine::Check check = bench.check(law, {pairs, steps, most_left_out});
  examination.result.may_abort = examination.result.may_abort || bench.caller().may_abort();
  return check;
}

TestPlan plan_from(const Law& law, Hash seed, const engine::Check& check) {
  return check.verdict != Verdict::held ? TestPlan{law} : TestPlan{law,
                                                                   seed,
                                                                   check.pairs_drawn,
                                                                   check.pairs_judged,
                                                                   check.hazards,
                                                                   check.rewrote_input};
}

/// Returns whether an integer overflowed.
bool try_relations(Examination& examination, std::span<const std::size_t> held, std::size_t pairs) {
  const Hash seed = seed_for(examination, pairs);
  Bench shared = examination.bench(examination.limits(0, 0), seed);
  bool overflowed = false;
  for (const std::size_t index : held) {
    const Law& law = examination.relation(index);
    // Premises bring thousands of sources that few other laws would use.
    Bench own = examination.bench(examination.limits(0, 0), seed);
    Bench& bench = law.premises.empty() ? shared : own;
    engine::Check check = try_law(examination, law, bench, pairs,
                                  std::max(confirmation_steps / held.size(),
                                           pairs == confirming_pairs ? steps_for_a_test : 0));
    RelationResult& relation = examination.result.relations[index];
    relation.test = plan_from(law, seed, check);
    if (check.verdict == Verdict::held) {
      relation.check.pairs_judged += check.pairs_judged;
    } else if (check.verdict == Verdict::violated ||
               (!bench.budget().is_spent() && check.hazards.size() < most_left_out)) {
      relation.finding = {};
      examination.record(index, std::move(check));
      examination.explain(index, bench);
    }
    overflowed = overflowed || bench.caller().overflows() > 0;
  }
  return overflowed;
}

/// One that another implies gets no test, unless that other fails. Returns as `try_relations` does.
bool try_held_relations(Examination& examination, std::size_t pairs, bool takes_implied) {
  std::vector<RelationResult>& relations = examination.result.relations;
  std::vector<std::size_t> waiting = examination.with_verdict(Verdict::held);
  for (const std::size_t index : waiting) {
    relations[index].test.reset();
  }
  bool overflowed = false;
  while (true) {
    mark_implied(relations, examination.catalogue);
    const auto next = std::ranges::stable_partition(waiting, [&](std::size_t index) {
      return !takes_implied && !relations[index].implied_by.empty();
    });
    if (next.empty()) {
      return overflowed;
    }
    overflowed = try_relations(examination, next, pairs) || overflowed;
    waiting.erase(next.begin(), next.end());
  }
}

} // namespace

void confirm_for_export(Examination& examination, bool takes_implied) {
  Signature& signature = examination.result.function.signature;
  const auto* limits = ever_narrower.begin();
  for (const std::size_t pairs : {screening_pairs, confirming_pairs}) {
    while (try_held_relations(examination, pairs, takes_implied) && limits != ever_narrower.end()) {
      narrow(signature, *limits++);
    }
  }
}

TestPlan confirm_one(Examination& examination, const Law& law) {
  const Hash seed = seed_for(examination, confirming_pairs);
  Bench bench = examination.bench(examination.limits(0, 0), seed);
  return plan_from(law, seed, try_law(examination, law, bench, confirming_pairs, steps_for_a_test));
}

} // namespace metarel::analysis
