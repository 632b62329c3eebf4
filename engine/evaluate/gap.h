#pragma once

#include "core/law.h"

#include <limits>

namespace metarel::engine {

[[nodiscard]] bool is_finite_throughout(const Value& value);

/// The largest absolute value among the elements.
[[nodiscard]] Number magnitude_of(const Value& value);

/// The largest difference between matching elements; infinite if the sizes differ.
[[nodiscard]] Number distance_between(const Value& first, const Value& second);

/// By how much the comparison fails: zero if it holds, and infinite if the sizes differ or an item
/// of a subset is missing. A single number is compared with every element, if `repeats`.
/// A strict comparison of equal numbers fails by `tie_gap`.
[[nodiscard]] Number gap_of(const Value& left, Comparator comparator, const Value& right,
                            bool repeats);

constexpr Number tie_gap = std::numeric_limits<Number>::min() * 1024;

} // namespace metarel::engine
