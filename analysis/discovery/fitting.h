#pragma once

#include "core/number.h"

#include <optional>
#include <span>
#include <string>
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

/// A number in the relation notation, such as `3/4`, `2*pi` or `log(2)`, apart from its sign.
struct SimpleNumber {
  bool is_negative = false;
  std::string text;

  [[nodiscard]] bool is_zero() const { return text == "0"; }
  [[nodiscard]] bool is_one() const { return text == "1" && !is_negative; }
};

/// The simplest number within `tolerance` of the value: a fraction, or a small multiple of a
/// well-known constant or of one of `constants`.
[[nodiscard]] std::optional<SimpleNumber> snap(Number value, Number tolerance,
                                               std::span<const Number> constants = {});

} // namespace metarel::analysis
