#include "analysis/findings/thresholds.h"

#include "engine/draw/arguments.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>

namespace metarel::analysis {
namespace {

/// As a share of the results. Nothing if the scaled pair cannot be compared.
std::optional<Number> gap_when_scaled(engine::Trial& trial, Pair pair,
                                      const std::vector<VariableId>& scaled, Number factor) {
  const Signature& signature = trial.caller().signature();
  for (const VariableId id : scaled) {
    for (Number& element : pair.source[id].elements) {
      // Few digits leave room for the relation's own change, which must not round.
      int exponent = 0;
      const Number digits = std::rint(std::ldexp(std::frexp(element * factor, &exponent), 14));
      element = round_to(signature.variables[id].type, std::ldexp(digits, exponent - 14));
    }
  }
  if (trial.caller().budget().is_late() || !engine::is_valid_input(signature, pair.source) ||
      trial.run(pair) != engine::Progress::compared) {
    return std::nullopt;
  }
  return trial.relative_gap();
}

} // namespace

bool jumps_at_a_threshold(engine::Trial& trial, std::span<const Observation> observations) {
  constexpr int halvings = 24;
  constexpr Number least_jump = 0.02;
  const Pair& broken = std::ranges::find_if(observations, &Observation::broke)->pair;
  const auto gap_at = [&](Number share) {
    return gap_when_scaled(trial, broken, trial.law().target.on, share).value_or(0);
  };
  Number holds = 0;
  Number breaks = 1;
  for (int step = 0; step < halvings; ++step) {
    const Number middle = (holds + breaks) / 2;
    (gap_at(middle) > least_jump / 16 ? breaks : holds) = middle;
  }
  // Zero is both odd and even, so a dead zone shows no symmetry.
  const bool is_dead_zone =
      changes_use(trial.law(), Operator::negate) && gap_at(holds) == 0 && trial.size() == 0;
  return !is_dead_zone && gap_at(breaks) > least_jump;
}

bool breaks_by_a_guard(engine::Trial& trial, std::span<const Observation> observations) {
  // Below these lie limits such as DBL_MIN, which no guard adds.
  const auto is_tiny = [](Number constant) {
    return std::fabs(constant) > 1e-30 && std::fabs(constant) <= 1e-3;
  };
  constexpr std::size_t pairs_to_try = 4;
  constexpr Number growth = 65536;
  constexpr Number closed_gap = 1e-4;
  if (std::ranges::none_of(trial.caller().constants(), is_tiny)) {
    return false;
  }
  const std::vector<VariableId> inputs = trial.caller().signature().data_inputs();
  return std::ranges::all_of(
      observations | std::views::filter(&Observation::broke) | std::views::take(pairs_to_try),
      [&](const Observation& seen) {
        return gap_when_scaled(trial, seen.pair, inputs, growth).value_or(1) < closed_gap;
      });
}

} // namespace metarel::analysis
