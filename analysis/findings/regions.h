#pragma once

#include "analysis/findings/observations.h"
#include "core/function.h"
#include "core/reasons.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

namespace metarel::analysis {

/// What sets a region apart. Some kinds are typical of faults, and others of thresholds by design.
enum class RegionKind : std::uint8_t {
  layout,       ///< Strides or padding, which should never matter.
  length_block, ///< Lengths that are no multiple of a block.
  length_parity,
  long_input,
  not_square,
  one_sign,     ///< All values negative, or all positive.
  extreme_end,  ///< The first or last element is the largest or smallest.
  large_values, ///< |x| above a threshold.
  other,
};

/// The part of a relation's pairs outside which it holds.
struct Region {
  RegionKind kind = RegionKind::other;
  Condition condition;
  std::function<bool(const Observation&)> contains;
  /// The share of the pairs within it that broke.
  double sharpness = 0;
};

/// The region that best explains the observations: nearly all breaks lie within it, and most
/// pairs within it break.
[[nodiscard]] std::optional<Region> find_region(std::span<const Observation> observations,
                                                const Law& relation, const Function& function);

} // namespace metarel::analysis
