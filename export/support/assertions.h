#pragma once

#include "export/support/judge.h"

#include <cstdlib>
#include <gtest/gtest.h>

namespace mr {

using Relation = Claim (*)(Trial&);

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

// In an order that the seed chooses, but with short arrays first, which make readable failures.
inline std::vector<std::size_t> order_of_cases(const Target& target) {
  const std::size_t short_cases = 16;
  Random random(seed());
  std::vector<std::size_t> order;
  for (std::size_t number = 0; number < target.cases; ++number) {
    if (std::count(target.left_out.begin(), target.left_out.end(), number) == 0) {
      order.push_back(number);
    }
  }
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::size_t end = i < short_cases ? std::min(short_cases, order.size()) : order.size();
    std::swap(order[i], order[i + random.below(end - i)]);
  }
  return order;
}

// Tries the relation until enough cases are judged.
inline ::testing::AssertionResult holds(const Subject& subject, const Target& target,
                                        Relation relation) {
  const int enough = 400;
  const bool explores = std::getenv("METAREL_EXPLORE") != nullptr;
  Tally tally;
  for (const std::size_t number : order_of_cases(target)) {
    try_case(subject, target, relation, explores ? seed() + 1 : 0, number, tally);
    if (!tally.broken.empty()) {
      return ::testing::AssertionFailure()
             << tally.broken << "\n  to repeat: METAREL_SEED=" << seed()
             << (explores ? " METAREL_EXPLORE=1" : "");
    }
    if (tally.judged >= enough && tally.has_varied()) {
      break;
    }
  }
  if (tally.judged < target.least_judged * tally.tried) {
    return ::testing::AssertionFailure()
           << target.statement << " could be judged on only " << tally.judged << " of "
           << tally.tried << " inputs. The rest gave no finite result, or were lost in rounding."
           << tally.unjudged;
  }
  if (!tally.has_varied()) {
    return ::testing::AssertionFailure()
           << target.statement << " shows nothing: for each of " << tally.judged << " inputs, "
           << subject.name
           << (tally.has_written ? " gave the same result." : " left " + target.of + " as it was.");
  }
  return ::testing::AssertionSuccess();
}
//@ end
//@ if mr::replays
// Tries a relation on the inputs that once broke it, with many shuffles and much junk. A gap up to
// `slack` passes.
inline ::testing::AssertionResult replays(const Subject& subject, const Target& target,
                                          Values inputs, Relation relation, Number slack) {
  for (const Variable& variable : subject.variables) {
    if (variable.is_read) {
      follow_lengths(variable, inputs);
    }
  }
  for (std::uint64_t arrangement = 0; arrangement < 500; ++arrangement) {
    Trial trial(subject, target, inputs, Random(arrangement));
    try {
      const Claim claim = relation(trial);
      if (!(claim.gap <= std::max(slack, tolerance(subject, trial, claim))) ||
          (claim.is_strict && claim.gap == 0)) {
        return ::testing::AssertionFailure() << show(subject, target, trial, claim);
      }
    } catch (const Trial::Unjudged&) {
      return ::testing::AssertionFailure() << target.statement << " has no result:" << show(trial);
    }
  }
  return ::testing::AssertionSuccess();
}
//@ end

} // namespace mr
