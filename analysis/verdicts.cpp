#include "analysis/verdicts.h"

#include "analysis/bench/independence.h"
#include "analysis/findings/suspects.h"

#include <algorithm>
#include <utility>

namespace metarel::analysis {
namespace {

constexpr std::uint64_t verdict_steps = 80'000'000;
constexpr double verdict_seconds = 1;
constexpr std::size_t pairs_for_a_verdict = 240;
/// Those pairs have been spent on showing that its target has no effect.
constexpr std::size_t pairs_for_an_idle_verdict = 12;

/// A build may depend on a required relation. Even the slowest calls leave it pairs enough.
constexpr std::size_t pairs_for_a_required_verdict = 1000;
constexpr std::uint64_t least_required_steps = 20'000'000;
constexpr std::uint64_t longest_calls_for_a_required_verdict = 100;

/// Once the clock has run out, each relation still gets a few pairs, so that a violation shows.
constexpr std::size_t pairs_in_a_hurry = 24;
constexpr double hurried_seconds = 8;

constexpr std::uint64_t shrinking_steps = 30'000'000;
constexpr double shrinking_seconds = 1;
/// In all counterexamples that are no findings. A wide function has thousands of those.
constexpr std::size_t numbers_in_counterexamples = 100'000;
constexpr std::size_t numbers_in_wide_counterexamples = 16'000;

std::size_t numbers_in(const Counterexample& example) {
  std::size_t count = 0;
  for (const RecordedCall& call : example.calls) {
    for (const std::vector<NamedValue>* values : {&call.arguments, &call.results}) {
      for (const NamedValue& one : *values) {
        count += one.value.elements.size();
      }
    }
  }
  return count;
}

class VerdictGiver {
public:
  explicit VerdictGiver(Examination& examination) : examination_(examination) {}

  void check_required(std::size_t index, Hash seed) {
    const std::uint64_t steps =
        std::max(least_required_steps * generosity() * generosity(),
                 longest_calls_for_a_required_verdict * examination_.steps_for_a_call);
    Bench bench = examination_.bench(limits(steps), seed);
    const engine::Check found = check(index, bench, {pairs_for_a_required_verdict, steps});
    examination_.record(index, found);
    if (found.breakdown && found.verdict != Verdict::violated) {
      const Incident breakdown =
          bench.subjects_of(examination_.relation(index))[found.broken_down].incident(
              *found.breakdown);
      note_breakdown(breakdown);
      CheckResult& noted = examination_.result.relations[index].check;
      noted.verdict = Verdict::inconclusive;
      noted.reason = Breakdown{breakdown.call.function, Failure::of(found.breakdown->outcome)};
    }
    note_mishaps(bench);
  }

  void check_others(std::span<const std::size_t> indices, Bench& bench) {
    bench.renew_budget(limits(verdict_steps * generosity()));
    for (std::size_t place = 0; place < indices.size(); ++place) {
      // Most relations break at once and leave their share to the others.
      const std::uint64_t share = bench.budget().left() / ((indices.size() - place + 1) / 2);
      const std::size_t index = indices[place];
      const bool is_idle = examination_.result.relations[index].is_idle;
      examination_.record(
          index,
          check(index, bench, {is_idle ? pairs_for_an_idle_verdict : pairs_for_a_verdict, share}));
    }
    note_mishaps(bench);
  }

  [[nodiscard]] bool saw_results_vary() const { return varies_; }

private:
  /// A pair of random code takes thousands of calls.
  [[nodiscard]] std::uint64_t generosity() const {
    return examination_.function().signature.is_random() ? 5 : 1;
  }

  [[nodiscard]] Bench::Limits limits(std::uint64_t steps) const {
    return examination_.limits(steps, is_hurried_ ? hurried_seconds : verdict_seconds);
  }

  [[nodiscard]] engine::Check check(std::size_t index, Bench& bench, engine::Effort effort) {
    const Law& relation = examination_.relation(index);
    effort.pairs = is_hurried_ ? pairs_in_a_hurry : effort.pairs;
    engine::Check found = bench.check(relation, effort);
    if (bench.budget().is_late() && !std::exchange(is_hurried_, true)) {
      bench.budget().restart_clock(hurried_seconds);
      if (found.verdict == Verdict::inconclusive && found.doubt != Doubt::results_vary) {
        found = bench.check(relation, {pairs_in_a_hurry, effort.steps});
      }
    }
    varies_ = varies_ || (found.doubt == Doubt::results_vary && relation.peers.empty());
    return found;
  }

  void note_breakdown(const Incident& breakdown) {
    std::vector<Incident>& incidents = examination_.result.incidents;
    if (std::ranges::count(incidents, breakdown.cause, &Incident::cause) == 0) {
      incidents.push_back(breakdown);
    }
  }

  void note_mishaps(Bench& bench) {
    const engine::Caller& caller = bench.caller();
    FunctionResult& result = examination_.result;
    result.may_abort = result.may_abort || caller.may_abort();
    if (caller.trespass() && std::ranges::none_of(result.incidents, &Incident::out_of_bounds)) {
      result.incidents.push_back(bench.subject().incident(*caller.trespass()));
    }
  }

  Examination& examination_;
  bool is_hurried_ = false;
  bool varies_ = false;
};

} // namespace

bool give_verdicts(Examination& examination, Bench& bench) {
  VerdictGiver giver(examination);
  std::vector<std::size_t> others;
  for (std::size_t index = 0; index < examination.candidates.size(); ++index) {
    if (examination.candidates[index].required) {
      giver.check_required(index, bench.sources().seed());
    } else {
      others.push_back(index);
    }
  }
  mark_idle(examination, bench);
  giver.check_others(others, bench);
  if (!giver.saw_results_vary()) {
    return true;
  }
  // What held for a function that is wrong now and then held by luck.
  for (std::size_t index = 0; index < examination.candidates.size(); ++index) {
    if (examination.result.relations[index].check.verdict == Verdict::held) {
      examination.record(index, {.doubt = Doubt::results_vary});
    }
  }
  return false;
}

void explain_violations(Examination& examination, Bench& bench) {
  bench.renew_budget(examination.limits(shrinking_steps, shrinking_seconds));
  std::size_t numbers = 0;
  const std::size_t most_numbers = is_wide(examination.function().signature)
                                       ? numbers_in_wide_counterexamples
                                       : numbers_in_counterexamples;
  for (const std::size_t index : violations_by_weight(examination)) {
    if (numbers > most_numbers && !examination.candidates[index].required) {
      return;
    }
    examination.explain(index, bench);
    const auto& example = examination.result.relations[index].check.counterexample;
    numbers += example ? numbers_in(*example) : 0;
  }
}

void explain_findings(Examination& examination, Bench& bench) {
  bench.renew_budget(examination.limits(shrinking_steps, shrinking_seconds));
  for (const std::size_t index : examination.with_verdict(Verdict::violated)) {
    const RelationResult& relation = examination.result.relations[index];
    if (!relation.check.counterexample &&
        (relation.finding.kind != Finding::none || relation.origin == Origin::user)) {
      examination.explain(index, bench);
    }
  }
}

} // namespace metarel::analysis
