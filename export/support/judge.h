#pragma once

#include "export/support/explain.h"

namespace mr {

// The gap that passes without a second look: epsilon^0.6 times the size of the results.
inline Number tolerance(const Subject& subject, const Trial& trial, const Claim& claim) {
  Number epsilon = 0, size = std::max(claim.left.magnitude(), claim.right.magnitude());
  for (const Trial::Record& call : trial.records) {
    size = std::max(size, call.result.magnitude());
    for (const Variable& variable : call.subject->variables) {
      epsilon = call.output->type.epsilon > 0 ? std::max(epsilon, variable.type.epsilon) : epsilon;
    }
  }
  // Zeros give no scale, and an iteration only comes close to a result of zero.
  size = trial.has_zero_target() ? std::max(size, Number(1) / 1024) : size;
  const Number exact = std::numeric_limits<Number>::epsilon();
  return size < infinity ? size * (std::pow(epsilon, Number(0.6)) + exact + subject.tolerance) : 0;
}

//@ if mr::holds
// Whether rounding can explain the gap: nudging the inputs or rounding the other way has to move
// the two sides by a fair part of it, or to show that the inputs are singular.
template <class Relation>
bool is_noise(const Subject& subject, const Target& target, const Relation& relation,
              const Values& inputs, Random random, const Claim& claim) {
  const std::vector<int> roundings = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  for (unsigned round = 0; round < 27; ++round) {
    Trial trial(subject, target, inputs, random, round < 24 ? round + 1 : 0,
                round < 24 ? FE_TONEAREST : roundings[round - 24]);
    try {
      const Claim other = relation(trial);
      for (const auto side : {&Claim::left, &Claim::right}) {
        const Number size = (claim.*side).magnitude();
        const Number moved = (other.*side - claim.*side).magnitude();
        const Number enough = claim.gap < infinity ? claim.gap / 32 : size / 1024;
        if (size < infinity ? moved > enough : (other.*side).magnitude() < infinity) {
          return true;
        }
      }
    } catch (const Trial::Unjudged&) {
      // A nudge that makes a call fail shows an input at the edge of the domain.
      if (round < 24 && !trial.records.empty() && !trial.misbehaved) {
        return true;
      }
    }
  }
  return false;
}

// After an overflow, with a side such as 1 / 0, or where two reals may have been rounded to a tie.
inline bool is_beyond_judging(const Subject& subject, const Target& target, const Trial& trial,
                              const Claim& claim) {
  const bool results_are_finite =
      std::all_of(trial.records.begin(), trial.records.end(),
                  [](const Trial::Record& call) { return call.result.magnitude() < infinity; });
  const bool sides_are_finite = claim.left.magnitude() + claim.right.magnitude() < infinity;
  return trial.out_of_range || (results_are_finite && !sides_are_finite) ||
         (claim.gap == 0 && subject[target.of].type.epsilon > 0);
}

// What the cases of one test have shown so far.
struct Tally {
  // Most relations hold for a function that always gives one number, or leaves its input as it is.
  bool has_varied() const { return greatest > least && has_written; }

  int tried = 0, judged = 0;
  bool has_written = false;
  Number least = infinity, greatest = -infinity;
  std::string broken, unjudged; // The first case of each kind.
};

// Case `number` is the same everywhere, and is easy to read if it is among the first. A `batch`
// above zero has other cases.
template <class Relation>
void try_case(const Subject& subject, const Target& target, const Relation& relation,
              std::uint64_t batch, std::size_t number, Tally& tally) {
  Random random = Random(subject.seed).split(target.statement).split(batch).split(number);
  const Values inputs =
      draw_inputs(subject, target.on, target.range, number < 16 ? 3 : 1000, random);
  Trial trial(subject, target, inputs, random);
  ++tally.tried;
  try {
    // Putting two inputs in order may have moved one out of its range.
    for (const std::string& name : target.on) {
      if (inputs.at(name).is_scalar && !target.range.contains(inputs.at(name).at(0))) {
        return;
      }
    }
    const Claim claim = relation(trial);
    const bool is_tie = claim.is_strict && claim.gap == 0;
    if (!is_tie && claim.gap <= tolerance(subject, trial, claim)) {
      ++tally.judged;
      const Trial::Record& first = trial.records.front();
      // Within a range, such as x >= 1, a filter may well have nothing to do.
      tally.has_written |= !first.output->is_read || target.range.lowest > -infinity ||
                           target.range.highest < infinity ||
                           first.result.elements != first.arguments.at(first.output->name).elements;
      for (const Number result : first.result.elements) {
        tally.least = std::min(tally.least, result);
        tally.greatest = std::max(tally.greatest, result);
      }
    } else if (!is_beyond_judging(subject, target, trial, claim) &&
               !is_noise(subject, target, relation, inputs, random, claim)) {
      tally.broken = show(subject, target, trial, claim);
    }
  } catch (const Trial::Unjudged&) {
    if (trial.misbehaved) {
      tally.broken = target.statement + " is broken:" + show(trial);
    } else if (tally.unjudged.empty()) {
      tally.unjudged = show(trial);
    }
  }
}
//@ end

} // namespace mr
