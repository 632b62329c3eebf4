#pragma once

#include "core/number.h"
#include "core/value.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace metarel {

/// An index into `Signature::variables`.
using VariableId = std::size_t;

enum class Shape : std::uint8_t { scalar, array, matrix };
enum class Direction : std::uint8_t { in, out, in_out };
enum class Place : std::uint8_t { parameter, result, part_of_result };

enum class Role : std::uint8_t {
  data,              ///< What relations change and compare.
  length,            ///< Sizes arrays and matrices. As an output: how much was written.
  stride,            ///< Elements from one item of an array to the next.
  leading_dimension, ///< Elements from one row of a matrix to the next.
  position,          ///< An index or rank: from 0 to `limit` - 1.
  window,            ///< A number of items within an array: from 1 to `limit`.
  mode,              ///< A flag or enumerator: one of `choices`.
  status,            ///< An output whose non-zero value may mean "outside the domain".
  scratch,           ///< Work space, or an output that is not judged.
  seed,              ///< It starts a random generator, or is the state of one.
};

/// A number of elements: (`constant` + the sum of factor * variable) / `divisor`, rounded down.
struct Extent {
  struct Term {
    VariableId variable = 0;
    int factor = 1;
    bool operator==(const Term&) const = default;
  };
  std::vector<Term> terms;
  int constant = 1;
  int divisor = 1;

  [[nodiscard]] static Extent fixed(int count) { return {{}, count, 1}; }
  [[nodiscard]] static Extent of(VariableId length) { return {{{length, 1}}, 0, 1}; }
  [[nodiscard]] bool is_fixed() const { return terms.empty(); }
  /// Never negative.
  [[nodiscard]] std::size_t evaluate(const Values& values) const;
  /// Zero if the length has no part in it.
  [[nodiscard]] int factor_of(VariableId length) const;
  bool operator==(const Extent&) const = default;
};

struct Range {
  Number lowest = -std::numeric_limits<Number>::infinity();
  Number highest = std::numeric_limits<Number>::infinity();

  [[nodiscard]] bool contains(Number value) const { return value >= lowest && value <= highest; }
  [[nodiscard]] bool is_bounded() const { return !std::isinf(lowest) || !std::isinf(highest); }
  bool operator==(const Range&) const = default;
};

/// What both hold. Where that is nothing, its lowest lies above its highest.
[[nodiscard]] inline Range overlap(const Range& first, const Range& second) {
  return {std::max(first.lowest, second.lowest), std::min(first.highest, second.highest)};
}

enum class Order : std::uint8_t { any, ascending, strictly_ascending };

/// What the elements of an array or a matrix must be together.
enum class Form : std::uint8_t {
  any,
  unit,    ///< Its length is 1, or that of each of its points.
  weights, ///< None is negative, and they sum to 1.
  rotation,
  symmetric,
  positive_definite,
  lower_triangular,
  upper_triangular,
};

/// What an integer stands for.
struct Encoding {
  enum class Kind : std::uint8_t {
    plain,
    wide,    ///< The code looks at its high bits, as where it packs several values.
    rounded, ///< Fixed point that rounds alike on both sides of zero.
    floored, ///< Fixed point that shifts bits out.
  };

  Kind kind = Kind::plain;
  int fraction_bits = 0;
  /// Ordinary inputs have up to this many.
  int bits = 0;
  /// As an output, it stops at the limits of its type.
  bool saturates = false;

  [[nodiscard]] bool is_fixed_point() const { return kind >= Kind::rounded; }
  bool operator==(const Encoding&) const = default;
};

/// How the elements lie in memory, apart from strides.
enum class Layout : std::uint8_t {
  dense,
  one_based,    ///< Each index counts from 1, so an unused item comes first.
  packed_lower, ///< Of a symmetric matrix, each row up to the diagonal.
  packed_upper, ///< The same, from the diagonal on.
};

/// The values that a variable may take. For a length, these are the lengths.
struct Domain {
  /// No call is made with a value outside it: the user said so, or the function aborts there.
  Range allowed;
  /// Source inputs are drawn here, as results elsewhere are not finite. Follow-ups may leave it.
  Range preferred;
  /// When not empty, the only values: a mode's, a fixed value, or lengths such as powers of two.
  /// For a status, found by running: the values that mean success.
  std::vector<Number> choices;
  Order order = Order::any;
  Form form = Form::any;

  bool operator==(const Domain&) const = default;
};

/// One thing that a function reads or writes, apart from how it is passed.
struct Variable {
  /// The parameter's name, `parameter.field` for part of a struct, `return` or `return.field`.
  std::string name;
  NumberType type = NumberType::float64;
  Shape shape = Shape::scalar;
  Direction direction = Direction::in;
  Role role = Role::data;
  /// The items of an array, or the rows of a matrix. Both extents are 1 for a scalar.
  Extent rows;
  /// The columns of a matrix, or the fixed count of numbers in each item of an array.
  Extent columns;
  /// An array's stride, or a matrix's leading dimension.
  std::optional<VariableId> stride;
  /// A matrix that lies in memory column by column.
  bool column_major = false;
  /// For an output array: the output that says how many items were written.
  std::optional<VariableId> written_length;
  /// For a position or a window: the length that bounds it.
  std::optional<VariableId> limit;
  /// A length that the source never names, such as that of a vector or an iterator pair.
  bool implicit = false;
  /// An output vector that the function sizes itself. It is handed over empty, and `rows` is only
  /// the size to expect, or zero if that is unknown.
  bool sized_by_callee = false;
  /// The user stated the extents, so running the function must not revise them.
  bool extents_stated = false;
  /// Found by running: only a prefix of this output is written, and nothing says how long it is.
  bool partly_written = false;
  /// Found by running: for a few inputs, which are outside the domain, none of it is written.
  bool may_stay_unwritten = false;
  /// Found by running: the function reads this output before it writes it, or leaves holes in it.
  /// So it is handed over as zeros, and not as junk.
  bool starts_at_zero = false;
  /// Relations change it by itself, and never together with the other inputs.
  bool stands_apart = false;
  Layout layout = Layout::dense;
  Encoding encoding;
  Domain domain;
  Place place = Place::parameter;
  /// The index of the parameter that it is, or is part of.
  std::size_t parameter = 0;

  [[nodiscard]] bool is_returned() const { return place != Place::parameter; }
  [[nodiscard]] bool is_read() const { return direction != Direction::out; }
  [[nodiscard]] bool is_written() const { return direction != Direction::in; }
  bool operator==(const Variable&) const = default;
};

/// How one C or C++ object is laid out from variables. Bindings nest: `const struct vec *v` is a
/// `pointer` to a `record` whose parts are a `number` and a `buffer`.
struct Binding {
  enum class Kind : std::uint8_t {
    zero,          ///< `size` zero bytes: a null pointer, an empty tag, a field that is not used.
    number,        ///< The scalar `variable`.
    elements,      ///< All of a fixed-size `variable`, in place: `T[3]`, `std::array`, `{x, y}`.
    buffer,        ///< The address of `variable`'s first element (or of the scalar): `T*`, `T&`.
    buffer_end,    ///< The address past its last element. Iterators are such addresses too.
    row_pointers,  ///< `T**` to the rows of the matrix `variable`.
    vector,        ///< A `std::vector<T>` that holds `variable`.
    nested_vector, ///< A `std::vector<std::vector<T>>` that holds the matrix `variable`.
    span,          ///< A `std::span<T>` of dynamic extent over `variable`.
    record,        ///< A struct or `std::pair` made of `parts`.
    pointer,       ///< The address of `parts.front()`: a pointer or a reference.
  };

  Kind kind = Kind::zero;
  /// The parameter's or field's own name.
  std::string name;
  /// The type as C++ spells it, without typedefs or default template arguments:
  /// `const double*`, `const std::vector<float>&`, `geo::Point`.
  std::string type;
  /// The object's size in bytes, and its offset within the enclosing record.
  std::size_t size = 0;
  std::size_t offset = 0;
  VariableId variable = 0;
  std::vector<Binding> parts;

  bool operator==(const Binding&) const = default;
};

/// Where one argument of the compiled function comes from, after the ABI has split, coerced or
/// hidden the source's parameters.
struct MachineArgument {
  enum class Kind : std::uint8_t {
    load,    ///< Loaded from `offset` bytes into the parameter's object.
    address, ///< The address of the parameter's object (`byval`, or a class passed indirectly).
    result,  ///< The address where the returned object is built (`sret`).
  };

  Kind kind = Kind::load;
  std::size_t parameter = 0;
  std::size_t offset = 0;

  bool operator==(const MachineArgument&) const = default;
};

/// Two scalar inputs that the function needs in order, such as the bounds of a clamp.
struct Ordering {
  VariableId lower = 0;
  VariableId upper = 0;

  bool operator==(const Ordering&) const = default;
};

/// How the results of random code are compared.
struct Chance {
  /// The C library's generators are seeded before each call.
  bool reseeds = false;
  /// How many results of each side are usually drawn. Zero unless the results are random.
  std::size_t samples = 0;
  /// What chance hardly ever brings about: a value of Kolmogorov's statistic, and a difference of
  /// means in standard errors.
  double distance_limit = 0;
  double shift_limit = 0;
  /// The inputs that say how often the function draws, and so change the spread of an estimate.
  std::vector<VariableId> counts;

  bool operator==(const Chance&) const = default;
};

/// What a function takes and gives. Relations see only `variables`; the runner and the exported
/// tests use the bindings to make a call from them.
struct Signature {
  /// In declaration order, with the returned ones last.
  std::vector<Variable> variables;
  /// One for each parameter in the source.
  std::vector<Binding> parameters;
  /// Absent for `void`.
  std::optional<Binding> result;
  /// One for each argument of the IR function.
  std::vector<MachineArgument> machine_arguments;
  std::vector<Ordering> orderings;
  /// A relative error that the user accepts on top of rounding.
  Number tolerance = 0;
  /// An absolute one, for a solver that is told when to stop.
  Number resolution = 0;
  /// Inputs that reach rare branches or lie on the edge of one, and those of real calls.
  std::vector<Values> samples;
  /// Drawn inputs do not suit the function, so the samples are its only sources.
  bool keeps_to_samples = false;
  Chance chance;

  [[nodiscard]] bool is_random() const { return chance.samples > 0; }
  [[nodiscard]] std::optional<VariableId> find(const std::string& name) const;
  /// The data that relations may change: read, and not fixed to one value.
  [[nodiscard]] std::vector<VariableId> data_inputs() const;
  /// The data that relations compare.
  [[nodiscard]] std::vector<VariableId> data_outputs() const;
  bool operator==(const Signature&) const = default;
};

} // namespace metarel
