#pragma once

#include "extractor/signature/usage.h"

namespace metarel::extractor::signature {

/// How many items one access needs along one dimension.
struct Count {
  Bound bound;
  /// The index itself, in items.
  Polynomial index;
  bool moves = false;
  /// The symbols that the index depends on.
  Symbols sources;
};
using Counts = std::vector<Count>;

/// The number of items, where no input affects it.
[[nodiscard]] std::optional<double> constant_in(const Count& count);

/// An array's accesses as `outer * step + inner`, or as `outer` alone where there is no step.
struct Footprint {
  Counts outer;
  Counts inner;
  /// The input that multiplies an index: a stride, a row's length or a leading dimension.
  SymbolId step = 0;
  /// An input multiplies an index, but only to hop through an array of a given length.
  bool hops = false;
  /// The counts take these further multipliers to be 1.
  Symbols unit_steps;
  /// Indices within one item, counted in numbers, as `j` in `points[i][j]`.
  Counts within;
};

/// `item` and `number` are the bytes of one item and of each number in it.
[[nodiscard]] Footprint footprint_of(const Accesses& accesses, std::size_t item, std::size_t number,
                                     const Trace& trace, Bounds& bounds);

} // namespace metarel::extractor::signature
