#pragma once

#include "facts/terms/term.h"

#include <span>

/// Arbitrary functions that share the symmetries of an operation, and no others. A comparison's
/// stand-in is never true or false, so a fingerprint depends on both sides of every choice.
namespace metarel::facts::stand_in {

/// The stand-ins are homogeneous for this factor and for its square root.
inline constexpr double scale = 1.69;

/// Equal but for rounding, that of `float` constants included.
[[nodiscard]] bool alike(double left, double right);

/// The sum, with what is left of a cancellation taken for zero.
[[nodiscard]] double sum(double left, double right);

/// For `left < right` and its kin. Unless `ties` count, `<` and `<=` are one.
[[nodiscard]] double comparison(Op op, double left, double right, bool ties);

/// An affine combination. An undefined side is left out.
[[nodiscard]] double blend(double weight, double first, double second);

struct Weighted {
  double value = 0;
  double weight = 1;
};

/// For an order statistic: `rank` is -1 for the minimum, 0 for the median and 1 for the maximum.
[[nodiscard]] double order_statistic(std::span<const Weighted> values, double rank);

/// For an operation on one or two numbers that is none of the above.
[[nodiscard]] double apply(const Term& term, double left, double right);

} // namespace metarel::facts::stand_in
