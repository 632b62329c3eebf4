#pragma once

#include "facts/domains/aspect.h"
#include "facts/domains/fingerprints.h"

#include <limits>
#include <vector>

namespace metarel::facts {

/// The closed range of a number, or of all elements of an array. It starts empty.
struct Interval {
  static constexpr double infinity = std::numeric_limits<double>::infinity();

  double low = infinity;
  double high = -infinity;

  [[nodiscard]] static constexpr Interval all() { return {-infinity, infinity}; }
  [[nodiscard]] static constexpr Interval from(double low) { return {low, infinity}; }
  [[nodiscard]] bool is_empty() const { return low > high; }
  bool operator==(const Interval&) const = default;
};

/// The least that a positive input is taken to be.
inline constexpr double barely_positive = 1e-4;

[[nodiscard]] Interval hull(Interval left, Interval right);
/// What both hold, or else `left`.
[[nodiscard]] Interval meet(Interval left, Interval right);
[[nodiscard]] Sign sign_in(Interval range);
[[nodiscard]] Interval reciprocal(Interval value);
/// Of the part of `base` that is not negative.
[[nodiscard]] Interval raised(Interval base, Interval exponent);
[[nodiscard]] Interval operator-(Interval value);
[[nodiscard]] Interval operator+(Interval left, Interval right);
[[nodiscard]] Interval operator*(Interval left, Interval right);

/// The range of a constant, or of an operation on numbers whose ranges are `known`.
[[nodiscard]] Interval interval_of(const Program& program, const Term& term,
                                   const std::vector<Interval>& known);

/// The range of each live term, given those of the target and of the other data.
[[nodiscard]] std::vector<Interval> intervals_of(const Setting& setting, Fingerprints& plain,
                                                 Interval target, Interval others);

} // namespace metarel::facts
