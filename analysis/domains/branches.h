#pragma once

#include "analysis/bench/bench.h"
#include "laws/proposals/propose.h"

#include <vector>

namespace metarel::analysis {

/// What steering a function's inputs by the operands of its comparisons found.
struct Branches {
  /// Each made a comparison come out in a way that no drawn input had.
  std::vector<Values> samples;
  std::vector<laws::BranchPoint> points;
};

[[nodiscard]] Branches explore_branches(Bench& bench);

} // namespace metarel::analysis
