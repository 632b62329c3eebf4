#pragma once

#include "analysis/examine.h"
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
  /// Within the region, the results take only a few values, as those of a clamp do.
  bool saturates = false;
  bool leaves_output_unwritten = false;
  std::optional<Mutant> repair;
  /// How many leads the repair mends, this one included.
  std::size_t mended_together = 0;
};

} // namespace metarel::analysis
