#pragma once

#include "facts/domains/order.h"
#include "facts/domains/symmetry.h"

#include <cstdint>

namespace metarel::facts {

/// What a function does to each value of the target, as far as that bears on applying it twice.
enum class Projection : std::uint8_t {
  none,       ///< It computes something new.
  copies,     ///< It hands the value on.
  limits,     ///< It bounds, rounds, sorts or drops the sign of the value, or replaces it.
  quantises,  ///< It rounds the value in other units.
  normalises, ///< It shifts or scales the value, and so removes the target's own level or scale.
  wraps,      ///< It takes a remainder.
  moves,      ///< It hands on values from other positions.
  levels,     ///< It gives one value, which a constant target would keep, for all positions.
  affine,     ///< It shifts or scales the value in some other way.
  rescales,   ///< It scales some values, or scales them under a condition.
  classifies, ///< It only tests the value.
};

/// `orders` is empty for a target without arrays.
[[nodiscard]] Projection projection_of(const Setting& setting, Symmetry& symmetry,
                                       const std::vector<Order>& orders, TermId output);

} // namespace metarel::facts
