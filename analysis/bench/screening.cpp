#include "analysis/bench/screening.h"

namespace metarel::analysis {
namespace {

using engine::Judgement;
using engine::Progress;

constexpr std::size_t pairs_for_a_screen = 5;
constexpr Number wide_gap = 0.02;
/// A smaller gap is the inaccuracy of an approximation rather than a fault.
constexpr Number clear_gap = 1e-3;

Tally tally_of(const Law& law, Bench& bench, std::size_t pairs, bool is_hasty) {
  // Where nothing can be judged at first, only a condition gives hope for later pairs.
  const std::size_t barren_draws = law.given.empty() && is_hasty ? 5 : 48;
  engine::Trial trial = bench.trial(law);
  engine::PairStream stream(trial, bench.sources());
  Tally tally;
  while (tally.judged() < pairs && (!is_hasty || tally.passed == tally.judged()) &&
         stream.drawn() < barren_draws + (tally.judged() * 12) && !bench.budget().is_spent()) {
    const Progress progress = stream.next_unjudged().value_or(Progress::invalid);
    const bool compared = progress == Progress::compared;
    if (compared && trial.is_within_tolerance()) {
      tally.passed += trial.is_trivial() ? 0U : 1U;
      tally.empty += !trial.is_trivial() && trial.size() <= engine::least_ordinary ? 1U : 0U;
      continue;
    }
    const Number gap = compared ? trial.relative_gap() : 1;
    const Judgement judgement = is_hasty && compared && gap > wide_gap
                                    ? Judgement::broke
                                    : engine::judge(trial, stream.pair(), progress);
    tally.passed += judgement == Judgement::rounded ? 1U : 0U;
    if (judgement != Judgement::broke) {
      continue;
    }
    // A NaN within a chain of calls mostly means that one of them left its domain.
    const bool is_clear =
        compared && (gap >= clear_gap || law.has_margin() || trial.epsilon() == 0);
    ++(is_clear ? tally.broke : tally.missed);
    if (!tally.broken_by || (is_clear && tally.broke == 1)) {
      tally.broken_by = stream.pair();
    }
  }
  return tally;
}

} // namespace

Tally screen(const Law& law, Bench& bench) {
  return tally_of(law, bench, pairs_for_a_screen, true);
}

Tally count_breaks(const Law& law, Bench& bench, std::size_t pairs) {
  return tally_of(law, bench, pairs, false);
}

Law in_general(Law law) {
  law.is_generic = true;
  return law;
}

} // namespace metarel::analysis
