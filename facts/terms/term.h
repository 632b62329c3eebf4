#pragma once

#include <array>
#include <cstdint>
#include <limits>

namespace metarel::facts {

using TermId = std::uint32_t;
using LoopId = std::uint8_t;
using LoopSet = std::uint32_t;

/// Loops beyond this many share the last id, which costs precision only.
inline constexpr LoopId most_loops = 32;
inline constexpr std::uint32_t no_variable = std::numeric_limits<std::uint32_t>::max();

[[nodiscard]] constexpr LoopSet set_of(LoopId loop) { return LoopSet{1} << loop; }

/// Terms are pure: branches are selects, arrays are values, and an address is an offset. Truth
/// values are 0 and 1, with `minimum` for "and" and `maximum` for "or".
enum class Op : std::uint8_t {
  undefined, ///< NaN, or an array that nothing was written to.
  constant,
  input,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  less,
  less_equal,
  equal,
  select, ///< (condition, if true, if false)
  minimum,
  maximum,
  absolute,
  sign,
  floor,
  round, ///< To a whole number, symmetrically about zero.
  power,
  exponential,
  logarithm,
  sigmoid, ///< Any odd, rising function. `number` tells them apart.
  sine,
  cosine,
  angle,       ///< (y, x)
  commutative, ///< An unknown function whose two operands may be swapped.
  opaque,      ///< An unknown function of up to two operands. `number` tells them apart.
  load,        ///< (array, index)
  store,       ///< (array, index, value)
  sort,        ///< (array, count). The count may be undefined.
  iteration,   ///< 0, 1, 2... in `loop`.
  carried,     ///< (first, next): a general recurrence. Only `next` may be a later term.
  scan,        ///< (first, element[, condition]): the fold of the iterations before this one.
  fold,        ///< (first, element[, condition]): the fold of all iterations.
  fill,        ///< (array, body): the array after each iteration has made the stores of `body`.
  after,       ///< (value, stay): the value in the iteration in which `stay` is false.
};

enum class Fold : std::uint8_t {
  sum,
  product,
  minimum,
  maximum,
  latest, ///< The last element for which the condition held.
};

struct Term {
  Op op = Op::undefined;
  Fold fold = Fold::sum;
  LoopId loop = 0;
  std::uint8_t arity = 0;
  /// An input's variable, or the variable whose layout a load or store follows.
  std::uint32_t variable = no_variable;
  double number = 0;
  std::array<TermId, 3> operands{};

  /// The loops from one iteration of which to the next it may change.
  LoopSet loops = 0;
  /// Whether anything but sizes, counters and constants may flow into it.
  bool is_data = false;
  bool is_truth = false;
  bool is_array = false;

  [[nodiscard]] TermId operator[](std::size_t position) const { return operands.at(position); }
  [[nodiscard]] bool varies_in(LoopId id) const { return (loops & set_of(id)) != 0; }
  bool operator==(const Term&) const = default;
};

/// The first terms of every program.
inline constexpr TermId undefined_term = 0;
inline constexpr TermId zero_term = 1;
inline constexpr TermId one_term = 2;

struct Loop {
  /// True in the iterations that another one follows.
  TermId condition = undefined_term;
  /// How many iterations there are unless data ends the loop early. Undefined if unknown.
  TermId trips = undefined_term;
  /// This loop and those around it.
  LoopSet nest = 0;
  /// The body runs once more than the condition holds, as in `do`-`while`.
  bool tested_last = false;
};

} // namespace metarel::facts
