#include "analysis/findings/large_inputs.h"

#include "engine/draw/arguments.h"
#include "engine/evaluate/gap.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace metarel::analysis {
namespace {

using engine::Progress;

/// Two neighbouring scales, of which only the larger fails.
struct Onset {
  Number copes = 1;
  Number breaks = 1;
};

/// Has few binary digits, so that a plain source times it is exact in every type.
Number scale_at(double exponent) {
  const double whole = std::floor(exponent);
  return std::ldexp(std::floor(std::exp2(exponent - whole) * 256) / 256.0L,
                    static_cast<int>(whole));
}

template <class Fails> std::optional<Onset> find_onset(const engine::Trial& trial, Fails fails) {
  const engine::Budget& budget = trial.caller().budget();
  const double limit = largest_exponent(coarsest_input(trial)) * 0.75;
  double copes = 0;
  double breaks = 8;
  while (!fails(scale_at(breaks))) {
    if (breaks >= limit || budget.is_late()) {
      return std::nullopt;
    }
    copes = breaks;
    breaks = std::min(breaks * 4, limit);
  }
  while (breaks - copes > 1.0 / 32 && !budget.is_late()) {
    const double middle = (breaks + copes) / 2;
    (fails(scale_at(middle)) ? breaks : copes) = middle;
  }
  return Onset{scale_at(copes), scale_at(breaks)};
}

Cause cause_of_last(const engine::Trial& trial) {
  return trial.reply(0).outcome.range_error || trial.reply(1).outcome.range_error
             ? Cause::overflow
             : Cause::cancellation;
}

bool has_failed(const engine::Trial& trial, Progress progress) {
  return progress == Progress::follow_up_not_finite || progress == Progress::follow_up_overflowed ||
         (progress == Progress::compared && trial.relative_gap() > ruinous_share);
}

} // namespace

Breakage stress_sign(engine::Trial& trial, engine::SourcePool& pool) {
  const Target& target = trial.law().target;
  const Signature& signature = trial.caller().signature();
  const auto sources = plain_sources(trial, pool);
  const auto source = std::ranges::find_if(sources, [&](const auto* candidate) {
    return engine::magnitude_of(candidate->input[target.on.front()]) > 0 &&
           engine::magnitude_of(candidate->reply.outcome.values[target.of]) > 0;
  });
  Breakage found;
  const auto fails_as = [&](Number factor) {
    Pair pair{.source = (*source)->input};
    for (const VariableId id : target.on) {
      std::ranges::for_each(pair.source[id].elements, [&](Number& element) { element *= factor; });
    }
    if (!engine::is_valid_input(signature, pair.source) || !has_failed(trial, trial.run(pair))) {
      return false;
    }
    const VariableId first = target.on.front();
    found = {cause_of_last(trial),
             pair,
             {Condition::Kind::extreme_magnitude, first, engine::magnitude_of(pair.source[first])}};
    return true;
  };
  // The call that fails has to be the follow-up.
  const auto fails = [&](Number scale) { return fails_as(scale) || fails_as(-scale); };
  return source != sources.end() && find_onset(trial, fails) ? found : Breakage{};
}

Breakage stress_rise(engine::Trial& trial, engine::SourcePool& pool) {
  const auto sources = plain_sources(trial, pool);
  if (sources.empty()) {
    return {};
  }
  const Signature& signature = trial.caller().signature();
  Breakage found;
  Pair pair{sources.front()->input};
  const auto run = [&](Number scale) {
    pair.drawn = {Value::scalar(scale)};
    return trial.run(pair, &sources.front()->reply);
  };
  const std::optional<Onset> onset = find_onset(trial, [&](Number scale) {
    if (!has_failed(trial, run(scale))) {
      return false;
    }
    found = {cause_of_last(trial), pair, draw_reaches(trial.law(), scale)};
    return true;
  });
  // A result that was near the type's limit just before has no right answer to lose.
  const NumberType output = signature.variables[trial.law().target.of].type;
  if (onset && found.cause == Cause::overflow && run(onset->copes) == Progress::compared &&
      engine::magnitude_of(trial.result(1)) < std::ldexp(1.0L, largest_exponent(output) / 8)) {
    return found;
  }
  return {};
}

} // namespace metarel::analysis
