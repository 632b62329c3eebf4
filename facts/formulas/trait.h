#pragma once

#include "core/program_graph.h"

#include <cstdint>
#include <span>

namespace metarel::facts {

/// The codes of `ProgramGraph::traits`, which follow those of `Aspect`. Models store them and the
/// codes of their values, so new ones go last.
enum class Trait : std::uint8_t {
  sight = 32,    ///< A `Sight`.
  target_number, ///< A `NumberKind`, as is the next.
  output_number,
  target_shape, ///< A `ShapeKind`, as is the next.
  output_shape,
  output_use, ///< An `OutputUse`.
  reach,      ///< A `Reach`.
  path,       ///< A `Path`.
  step,       ///< A `Step`. It can have several values, as can the next.
  idiom,      ///< An `Idiom`.

  shift, ///< A `Response`, as are the next twelve.
  scale,
  negation,
  inversion,
  addition,
  shuffle,
  reversal,
  swap,
  repetition,
  transposition,
  row_shuffle,
  column_shuffle,
  separation,

  shift_slope, ///< A `Course`, as are the next two.
  scale_slope,
  inversion_slope,
  shift_drift, ///< A `Drift`, as are the next two.
  scale_drift,
  inversion_drift,
  formula_sign, ///< A `Sign`.

  tie, ///< A `Tie`, between two functions. It can have several values.
};

/// How much of the way from the target to the output the formulas show.
enum class Sight : std::uint8_t {
  clear,
  sorts, ///< The value facts follow a sort, which formulas cannot.
  loop_cut,
  scrambled_bits,
  unknown_parts,
  none,
};

enum class NumberKind : std::uint8_t {
  real,
  truth,
  integer,
  natural,
  wide,
  rounded_fixed_point,
  floored_fixed_point,
};

enum class ShapeKind : std::uint8_t {
  number,
  numbers,
  pair,
  few,
  fixed,
  list,
  items,
  square,
  matrix
};
enum class OutputUse : std::uint8_t { returned, written, replaces_target, replaces_other };
enum class Reach : std::uint8_t { none, some, all };

/// The most that happens to a value of the target on its way to the output.
enum class Path : std::uint8_t { none, copies, limits, rounds, affine, limited_affine, other };

/// What is done to data of the target.
enum class Step : std::uint8_t {
  offset,
  sum,
  factor,
  weight,
  product,
  quotient,
  extremum,
  magnitude,
  rounding,
  remainder,
  threshold,
  sign_test,
  comparison,
  equality,
  power,
  exponential,
  logarithm,
  monotone,
  periodic,
};

enum class Idiom : std::uint8_t {
  other_data,
  partly_written,
  counts_items,
  blocks,
  limits,
  epsilon,
  bounded_target,
  saturates,
  modes,
  swaps_sizes,
};

/// What a change of the target does to the output. It `follows` if it changes in the same way.
enum class Response : std::uint8_t {
  other,
  unknown,
  same,
  same_but_for_ties,
  follows,
  follows_but_for_ties,
  squares,
  squares_but_for_ties,
};

/// How the fingerprints move. It is a hint, where slopes prove nothing.
enum class Drift : std::uint8_t { unknown, none, up, down, mixed, with_other_data };

/// How the formulas of two functions, f and g, are related.
enum class Tie : std::uint8_t {
  unknown,
  equal,
  near,
  proportional,
  complementary,
  squares_to_one,
  square,
  logarithm,
  slope,
  area,
  undone,
  undone_nearly,
  undone_to_scale,
  stable,
  /// These two are of f alone, as a stream.
  causal,
  delays,
};

template <typename Value> [[nodiscard]] Fact trait(Trait which, Value value) {
  return {static_cast<std::uint16_t>(which), static_cast<std::uint16_t>(value)};
}

/// Whether some of the way from the target to the output could not be followed.
[[nodiscard]] inline bool is_opaque(std::span<const Fact> traits) {
  return !traits.empty() && traits.front() > trait(Trait::sight, Sight::sorts);
}

} // namespace metarel::facts
