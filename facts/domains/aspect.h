#pragma once

#include "core/program_graph.h"

#include <cstdint>

namespace metarel::facts {

/// The codes of `Fact::aspect`. Models store them and the codes of their values, so a change to
/// either calls for a new `extractor::graph_version`.
enum class Aspect : std::uint8_t {
  degree,   ///< A `Degree`.
  shift,    ///< A `Shift`.
  negation, ///< A `Mirror`, as are the next three.
  reversal,
  swap,
  inversion,
  linearity, ///< 0 or 1.
  sign,      ///< A `Sign`, as is the next.
  sign_from_one,
  shift_trend, ///< A `Course`, as are the next three.
  scale_trend,
  inversion_trend,
  append_trend,
  order, ///< An `Arrangement`, as are the next two.
  row_order,
  column_order,
  growth,     ///< A `Repetition`.
  projection, ///< A `Projection`.
  ingredient, ///< An `Ingredient`. The only aspect that a node can have several values of.
};

enum class Degree : std::uint8_t {
  none,
  zero,
  one,
  two,
  higher,
  fractional,
  negative,
  logarithmic
};

enum class Sign : std::uint8_t { any, not_negative, at_least_one, unit_interval, not_positive };

enum class Course : std::uint8_t {
  unknown,
  steady,
  rises,
  falls,
  probably_steady,
  probably_rises,
  probably_falls,
  /// These two hold if all other data is positive.
  rises_if_positive,
  falls_if_positive,
};

enum class Arrangement : std::uint8_t {
  same,
  follows,
  element,
  some_elements,
  fixed_element,
  /// From here on, in the order of `Order::Doubt`.
  same_but_for_ties,
  scattered,
  running_mean,
  running_extreme,
  running_total,
  recurrence,
  neighbours,
  positions,
};

enum class Repetition : std::uint8_t {
  unknown,
  same,
  adds,
  doubles,
  grows,
  shrinks,
  nearly_same,
  nearly_doubles,
  local,
  /// These hold where the order of the elements matters too.
  ordered_same,
  ordered_adds,
};

enum class Ingredient : std::uint8_t {
  no_target,
  other_data,
  sum,
  product,
  minimum,
  maximum,
  search,
  sort,
  running_fold,
  recurrence,
  choice,
  rounding,
  periodic,
  logarithm,
  unknown_call,
  guard,
  epsilon,
  short_input,
};

template <typename Value> [[nodiscard]] Fact fact(Aspect aspect, Value value) {
  return {static_cast<std::uint16_t>(aspect), static_cast<std::uint16_t>(value)};
}

} // namespace metarel::facts
