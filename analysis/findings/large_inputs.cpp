#include "analysis/findings/large_inputs.h"

#include "relations/checking/gap.h"
#include "relations/describe.h"
#include "relations/inputs/arguments.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace metarel::analysis {
namespace {

using relations::Progress;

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

template <class Fails> std::optional<Onset> find_onset(const relations::Trial& trial, Fails fails) {
  const relations::Budget& budget = trial.caller().budget();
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

Cause cause_of_last(const relations::Trial& trial) {
  return trial.reply(0).outcome.range_error || trial.reply(1).outcome.range_error
             ? Cause::overflow
             : Cause::cancellation;
}

bool has_failed(const relations::Trial& trial, Progress progress) {
  return progress == Progress::follow_up_not_finite || progress == Progress::follow_up_overflowed ||
         (progress == Progress::compared && trial.relative_gap() > ruinous_share);
}

} // namespace

void stress_sign(RelationResult& result, relations::Trial& trial, relations::SourcePool& pool) {
  const Target& target = trial.relation().target;
  const Signature& signature = trial.caller().signature();
  const auto sources = plain_sources(trial, pool);
  const auto source = std::ranges::find_if(sources, [&](const auto* candidate) {
    return relations::magnitude_of(candidate->input[target.on.front()]) > 0 &&
           relations::magnitude_of(candidate->reply.outcome.values[target.of]) > 0;
  });
  Breakage found;
  const auto fails_as = [&](Number factor) {
    relations::Pair pair{.source = (*source)->input};
    for (const VariableId id : target.on) {
      std::ranges::for_each(pair.source[id].elements, [&](Number& element) { element *= factor; });
    }
    if (!relations::is_valid_input(signature, pair.source) || !has_failed(trial, trial.run(pair))) {
      return false;
    }
    found = {cause_of_last(trial), std::move(pair)};
    return true;
  };
  // The call that fails has to be the follow-up.
  const auto fails = [&](Number scale) { return fails_as(scale) || fails_as(-scale); };
  if (source != sources.end() && find_onset(trial, fails)) {
    const VariableId first = target.on.front();
    mark_fragile(result, trial, found, "|" + signature.variables[first].name + "|",
                 relations::magnitude_of(found.pair.source[first]));
  }
}

void stress_rise(RelationResult& result, relations::Trial& trial, relations::SourcePool& pool) {
  const auto sources = plain_sources(trial, pool);
  if (sources.empty()) {
    return;
  }
  const Signature& signature = trial.caller().signature();
  Breakage found;
  const auto run = [&](Number scale) {
    return trial.run({.source = sources.front()->input, .scale = scale}, &sources.front()->reply);
  };
  const std::optional<Onset> onset = find_onset(trial, [&](Number scale) {
    if (!has_failed(trial, run(scale))) {
      return false;
    }
    found = {cause_of_last(trial), {.source = sources.front()->input, .scale = scale}};
    return true;
  });
  // A result that was near the type's limit just before has no right answer to lose.
  const NumberType output = signature.variables[trial.relation().target.of].type;
  if (onset && found.cause == Cause::overflow && run(onset->copes) == Progress::compared &&
      relations::magnitude_of(trial.result(1)) < std::ldexp(1.0L, largest_exponent(output) / 8)) {
    mark_fragile(result, trial, found, relations::scale_name(signature), onset->breaks);
  }
}

} // namespace metarel::analysis
