#pragma once

#include "analysis/changes/crossing.h"

#include <optional>

namespace metarel::analysis {

/// What the same inputs show of two versions of a function.
struct Differences {
  /// A regression: it crashes, overruns, hangs, or gives NaN or junk where it gave a finite result.
  std::optional<RelationResult> lost_answer;
  /// Today's call and then the earlier one, whose results differ beyond rounding.
  std::optional<Counterexample> example;
  /// Some inputs on which they differ so.
  std::vector<Values> inputs;
};

/// `today` has today's code behind the earlier function.
[[nodiscard]] Differences find_differences(const Examination& earlier, const Crossing& today);

} // namespace metarel::analysis
