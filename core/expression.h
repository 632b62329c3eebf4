#pragma once

#include "core/number.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace metarel {

/// The syntax tree of the relation notation. Arithmetic works element by element, and repeats a
/// scalar as often as needed.
struct Expression {
  enum class Kind : std::uint8_t {
    number, ///< `number`; `name` is its spelling where it has one, such as `pi`.
    // Only in a relation as it is written.
    name,
    call,
    // Only in a relation that is bound to a function. `index` is a variable, except in `result`.
    source,  ///< The variable's source value: `x`.
    second,  ///< Another value of that variable: `z`.
    element, ///< A new item for that variable: `v`.
    shift,   ///< `c`
    scale,   ///< `k`
    result,  ///< The output of call number `index`.
    fields,  ///< Two parts of one struct, as the array of their numbers.
    // In both.
    negate,
    add,
    subtract,
    multiply,
    divide,
    function, ///< `name` is a function of `<cmath>`, such as `fabs`, `sqrt`, `fmin` or `pow`.
    // Rearrangements act on whole items or rows. Within one pair, all permutations of one length
    // are the same, and so are all removals from one length.
    shuffle,
    reverse,
    concat,
    append,
    remove_any_one,
    transpose,
    permute_rows,
    permute_columns,
  };

  Kind kind = Kind::number;
  Number number = 0;
  std::string name;
  std::size_t index = 0;
  std::vector<Expression> operands;

  bool operator==(const Expression&) const = default;
};

enum class Comparator : std::uint8_t {
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  subset, ///< Every item on the left is also on the right, at least as often.
};

/// Holds when it holds for every element.
struct Comparison {
  Expression left;
  Comparator comparator = Comparator::equal;
  Expression right;

  bool operator==(const Comparison&) const = default;
};

} // namespace metarel
