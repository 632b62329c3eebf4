#pragma once

#include "analysis/findings/observations.h"

#include <span>

// Tells thresholds that are faults from those by design, by scaling pairs that broke. The
// observations must include one.
namespace metarel::analysis {

/// Whether the gap is wide as soon as the target grows beyond the size up to which it holds.
[[nodiscard]] bool jumps_at_a_threshold(engine::Trial& trial,
                                        std::span<const Observation> observations);

/// Whether the function has a tiny constant, and the gaps close once its inputs dwarf it.
[[nodiscard]] bool breaks_by_a_guard(engine::Trial& trial,
                                     std::span<const Observation> observations);

} // namespace metarel::analysis
