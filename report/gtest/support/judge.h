#pragma once

#include "report/gtest/support/explain.h"

#include <cstdlib>
#include <gtest/gtest.h>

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
  const Number exact = std::numeric_limits<Number>::epsilon();
  return size < infinity ? size * (std::pow(epsilon, Number(0.6)) + exact + subject.tolerance) : 0;
}

//@ if mr::holds
inline std::uint64_t seed() {
#ifdef GTEST_FLAG_GET
  const auto flag = GTEST_FLAG_GET(random_seed);
#else
  const auto flag = ::testing::GTEST_FLAG(random_seed);
#endif
  const char* const text = std::getenv("METAREL_SEED");
  return flag != 0 ? static_cast<std::uint64_t>(flag) : text ? std::strtoull(text, nullptr, 10) : 1;
}

// Whether rounding can explain the gap: nudging the inputs or rounding the other way has to move
// the two sides by a fair part of it, or to show that the inputs are singular.
inline bool is_noise(const Subject& subject, const Target& target, Relation relation,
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
      if (round < 24 && !trial.records.empty() && !trial.trespassed) {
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

// Tries the relation on seeded inputs, short ones first.
inline ::testing::AssertionResult holds(const Subject& subject, const Target& target,
                                        Relation relation) {
  const int wanted = 300, fewest = 12, most_attempts = 3000;
  const Random stream = Random(seed()).split(target.statement);
  int judged = 0;
  std::string unjudged;
  for (int attempt = 0; attempt < most_attempts && judged < wanted; ++attempt) {
    Random random = stream.split(static_cast<std::uint64_t>(attempt));
    const Values inputs = draw_inputs(subject, target.on, target.range, 2 + attempt, random);
    Trial trial(subject, target, inputs, random);
    try {
      const Claim claim = relation(trial);
      const bool is_tie = claim.is_strict && claim.gap == 0;
      if (!is_tie && claim.gap <= tolerance(subject, trial, claim)) {
        ++judged;
      } else if (!is_beyond_judging(subject, target, trial, claim) &&
                 !is_noise(subject, target, relation, inputs, random, claim)) {
        return ::testing::AssertionFailure()
               << show(subject, target, trial, claim) << "\n  seed: METAREL_SEED=" << seed();
      }
    } catch (const Trial::Unjudged&) {
      if (trial.trespassed) {
        return ::testing::AssertionFailure() << target.statement << " is broken:" << show(trial);
      }
      unjudged = unjudged.empty() ? show(trial) : unjudged;
    }
  }
  if (judged < fewest) {
    return ::testing::AssertionFailure()
           << target.statement << " could be judged on only " << judged << " of " << most_attempts
           << " inputs. The rest were outside the domain, or gave no finite result." << unjudged;
  }
  return ::testing::AssertionSuccess();
}
//@ end
//@ if mr::replays
// Tries a relation on the inputs that once broke it. A gap up to `slack` passes.
inline ::testing::AssertionResult replays(const Subject& subject, const Target& target,
                                          Values inputs, Relation relation, Number slack) {
  for (const Variable& variable : subject.variables) {
    if (variable.is_read) {
      follow_lengths(variable, inputs);
    }
  }
  Trial trial(subject, target, inputs, Random(1));
  try {
    const Claim claim = relation(trial);
    if (claim.gap <= std::max(slack, tolerance(subject, trial, claim)) &&
        !(claim.is_strict && claim.gap == 0)) {
      return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << show(subject, target, trial, claim);
  } catch (const Trial::Unjudged&) {
    return ::testing::AssertionFailure() << target.statement << " has no result:" << show(trial);
  }
}
//@ end

} // namespace mr
