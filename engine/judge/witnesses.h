#pragma once

#include "engine/judge/verdict.h"

#include <cstddef>
#include <vector>

namespace metarel::engine {

/// Judges a law that needs, for each of its places, one pair whose sides differ by more than
/// rounding. It is violated where the sides are equal for so many `pairs`. The pairs with the
/// numbers `left_out` are not run.
[[nodiscard]] Check seek_witnesses(Trial& trial, Sources& sources, std::size_t pairs,
                                   const std::vector<std::size_t>& left_out = {});

} // namespace metarel::engine
