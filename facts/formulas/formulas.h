#pragma once

#include "facts/domains/interval.h"
#include "facts/terms/program.h"

#include <cstddef>
#include <vector>

namespace metarel::facts {

/// Each number that a function writes, as a term with no loop and no memory. Sizes are fixed at
/// small values, and data stays symbolic: an input's `Term::number` is its element's place, row by
/// row. Arithmetic is that of the real numbers.
struct Formulas {
  struct Size {
    std::size_t rows = 1;
    std::size_t columns = 1;

    [[nodiscard]] std::size_t count() const { return rows * columns; }
    bool operator==(const Size&) const = default;
  };

  /// Marks an `equal` whose sides have so few values that they often meet.
  static constexpr double often_equal = 1;

  Program program;
  /// Of each term, for inputs of ordinary magnitudes.
  std::vector<Interval> ranges;
  /// These two have an entry for each variable. An element that is not written is undefined.
  std::vector<Size> sizes;
  std::vector<std::vector<TermId>> outputs;

  /// The tests that end a loop which was left after a few rounds.
  std::vector<TermId> cut_tests;
  /// A length takes part in arithmetic on data, as in a mean.
  bool counts_items = false;
  /// Arrays are taken in blocks of several items.
  bool is_blocked = false;
  /// A limit of an integer type, NaN or infinity is chosen for some inputs, which were left out.
  bool ignores_limits = false;
  /// A comparison with a tiny constant was taken for one with zero.
  bool ignores_epsilon = false;
};

} // namespace metarel::facts
