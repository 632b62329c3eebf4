#pragma once

#include "core/callable.h"
#include "core/function.h"
#include "core/results.h"
#include "engine/evaluate/caller.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace metarel::analysis {

/// What trying a function showed, apart from any relation.
struct Survey {
  /// Set if no input works.
  std::optional<Impasse> impasse;
  /// One input gave different results, and no generator accounts for that.
  bool varies = false;
  /// Some inputs within the domain neither return nor throw.
  bool may_abort = false;
  /// The steps that one call needs at most.
  std::uint64_t step_limit = 0;
  /// Where it works.
  std::vector<Condition> domain;
  std::vector<Incident> incidents;
};

/// Tries the function, and revises the domains and the output extents of its signature. It takes
/// at most half of the budget.
[[nodiscard]] Survey survey(Function& function, Callable& callable, engine::Budget& budget,
                            Hash seed);

} // namespace metarel::analysis
