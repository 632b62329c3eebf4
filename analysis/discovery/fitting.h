#pragma once

#include "core/number.h"

#include <optional>
#include <span>
#include <vector>

namespace metarel::analysis {

struct Point {
  Number x = 0;
  Number y = 0;
};

/// The coefficients, from the constant up, of the polynomial that least squares gives. Nothing if
/// it misses a point by more than `tolerance` of that point's size, or the points cannot decide it.
[[nodiscard]] std::optional<std::vector<Number>>
fit_polynomial(std::span<const Point> points, std::size_t degree, Number tolerance);

} // namespace metarel::analysis
