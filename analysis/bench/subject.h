#pragma once

#include "core/callable.h"
#include "core/results.h"
#include "engine/evaluate/trial.h"

#include <span>

namespace metarel::analysis {

/// A function and the means of calling it. It owns neither.
struct Subject {
  const Function* function = nullptr;
  Callable* callable = nullptr;

  [[nodiscard]] engine::Caller caller(engine::Budget& budget, std::uint64_t step_limit) const {
    return {function->signature, function->constants, *callable, budget, step_limit};
  }
  /// Writes down a call that was made.
  [[nodiscard]] RecordedCall record(const Values& arguments, const Outcome& outcome) const;
  /// The same for one that did not return, with the cause.
  [[nodiscard]] Incident incident(const engine::FailedCall& call) const;
};

/// Runs the pair and writes down its calls. There is a subject for each `FunctionId`.
[[nodiscard]] Counterexample record_pair(engine::Trial& trial, std::span<const Subject> subjects,
                                         const Pair& pair);

} // namespace metarel::analysis
