#pragma once

#include "core/results.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace metarel::report {

/// The counts of one function, or of a whole run.
struct Summary {
  /// How many functions have one status for one cause.
  struct Cause {
    Status status = Status::skipped;
    std::string cause;
    std::size_t functions = 0;
  };

  std::size_t functions = 0;
  std::size_t ok = 0;
  std::size_t not_run = 0;
  std::size_t skipped = 0;
  std::size_t unfamiliar = 0;
  /// Those with a suspect that is not accepted.
  std::size_t suspected = 0;
  /// The same for a regression.
  std::size_t regressed = 0;
  /// Those that have none, and give other results than before.
  std::size_t differing = 0;
  /// The most frequent first.
  std::vector<Cause> causes;

  std::size_t relations = 0;
  std::size_t predicted = 0;
  std::size_t held = 0;
  std::size_t violated = 0;
  std::size_t inconclusive = 0;
  std::size_t predicted_and_held = 0;
  std::size_t predicted_but_violated = 0;
  std::size_t selected = 0;

  /// All but incidents count relations. What the user has accepted counts only as `accepted`.
  std::size_t regressions = 0;
  std::size_t suspects = 0;
  std::size_t fragile = 0;
  std::size_t accepted = 0;
  std::size_t broken_requirements = 0;
  std::size_t unjudged_requirements = 0;
  std::size_t incidents = 0;

  std::size_t mutants = 0;
  std::size_t killed = 0;
  std::size_t survived = 0;
  std::size_t crashed = 0;
  std::size_t unchanged = 0;
  std::size_t silenced = 0;
  MutationResult::Kills kills;

  void add(const FunctionResult& result);

  /// A number of kills as a share of the mutants that were killed or survived, if there are any.
  [[nodiscard]] std::optional<double> share(std::size_t kill_count) const;
  /// The mutation score, from 0 to 1.
  [[nodiscard]] std::optional<double> score() const { return share(killed); }
};

[[nodiscard]] Summary summarise(const FunctionResult& function);

} // namespace metarel::report
