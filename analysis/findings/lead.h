#pragma once

#include "analysis/bench/examination.h"
#include "analysis/findings/regions.h"
#include "core/mutant.h"

#include <cstddef>
#include <optional>
#include <vector>

namespace metarel::analysis {

/// A violated relation that might have been meant to hold, with all that bears on that.
struct Lead {
  /// Of the relation, in the examination.
  std::size_t index = 0;
  Expectation expectation;
  bool is_equality = true;
  /// The relation negates its target, so a threshold in it treats the two signs differently.
  bool is_about_sign = false;
  std::vector<Observation> observations;
  /// The share of the observations that broke.
  double broken_share = 0;
  std::optional<Region> region;
  /// It holds for small values, and the gap is wide as soon as they grow beyond some size.
  bool jumps = false;
  /// It breaks only as a tiny constant guards a division or a logarithm.
  bool is_guarded = false;
  bool leaves_output_unwritten = false;
  /// The output is an input that the function works in, on the way to the value that it returns.
  bool is_side_effect = false;
  /// How many equalities held although the function's name speaks against them. The name may
  /// then be misread.
  std::size_t held_against_name = 0;
  std::optional<Mutant> repair;
  /// How many leads the repair mends, this one included.
  std::size_t mended_together = 0;
};

} // namespace metarel::analysis
