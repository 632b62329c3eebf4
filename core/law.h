#pragma once

#include "core/hash.h"
#include "core/signature.h"
#include "core/target.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace metarel {

/// A row of the table in engine/evaluate/operations.cpp. Only the first rows need a name here.
enum class Operator : std::uint8_t {
  negate,
  add,
  subtract,
  multiply,
  divide,
  /// The parts of one struct, as the array of their numbers.
  join,
  shuffle,
  reverse,
  concat,
  transpose,
  permute_rows,
  permute_columns,
  /// A call on a copy of the source input is a call of its own.
  copy,
  pick,
  /// A claim about it judges the inputs that give NaN or infinity too.
  finite,
};

/// A number, an array or a matrix that a law computes.
struct Term {
  enum class Kind : std::uint8_t {
    number,    ///< `spelling` is its name where it has one, such as `pi`.
    input,     ///< The source value of `variable`.
    drawn,     ///< `Law::draws[index]`.
    result,    ///< The output `variable` of `Law::steps[index]`.
    operation, ///< `operation` applied to `operands`.
  };

  Kind kind = Kind::number;
  std::size_t index = 0;
  VariableId variable = 0;
  Operator operation = Operator::negate;
  std::vector<Term> operands;
  Number number = 0;
  std::string spelling;

  [[nodiscard]] static Term of(Number number, std::string spelling = {});
  [[nodiscard]] static Term of(Operator operation, std::vector<Term> operands);
  [[nodiscard]] static Term input(VariableId variable) { return {Kind::input, 0, variable}; }
  [[nodiscard]] static Term drawn(std::size_t draw) { return {Kind::drawn, draw}; }
  [[nodiscard]] static Term result(std::size_t step, VariableId output) {
    return {Kind::result, step, output};
  }
  [[nodiscard]] bool is(Operator wanted) const {
    return kind == Kind::operation && operation == wanted;
  }
  bool operator==(const Term&) const = default;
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
struct Claim {
  Term left;
  Comparator comparator = Comparator::equal;
  Term right;

  bool operator==(const Claim&) const = default;
};

/// Zero for the function under test, and otherwise one more than an index into `Law::peers`.
using FunctionId = std::size_t;

/// A variable of a law, beyond the source input.
struct Draw {
  enum class Kind : std::uint8_t {
    shift, ///< A number other than zero that suits the target.
    scale, ///< A number above 1.
    other, ///< Another value of the input `like`.
    item,  ///< A new item for the array `like`.
    place, ///< Each of `Law::places` in turn.
  };

  Kind kind = Kind::shift;
  std::string name;
  VariableId like = 0;
  /// The function that has the input `like`.
  FunctionId function = 0;
  /// For a shift.
  bool is_positive = false;

  bool operator==(const Draw&) const = default;
};

/// A part of an input's domain to which a law keeps.
struct Premise {
  VariableId variable = 0;
  Range range;
  Form form = Form::any;

  bool operator==(const Premise&) const = default;
};

/// One call. What it gives, a struct too, exists in a law only as this recipe for it.
struct Step {
  struct Argument {
    VariableId variable = 0;
    Term value;
    bool operator==(const Argument&) const = default;
  };

  FunctionId function = 0;
  /// The inputs that differ from the source input: for a peer, all of its data. Lengths follow the
  /// arrays that they size.
  std::vector<Argument> arguments;

  [[nodiscard]] bool calls_peer() const { return function != 0; }
  /// Null if the input keeps its source value.
  [[nodiscard]] const Term* argument_for(VariableId variable) const;
  bool operator==(const Step&) const = default;
};

/// What the catalogue, users' relations, discovery and composition all build: draw the variables,
/// take the steps in order, and compare.
struct Law {
  struct Peer {
    std::string name;
    std::string symbol;
    std::string file;
    bool operator==(const Peer&) const = default;
  };

  std::string id;
  Target target;
  /// The target's values, and the draws that are like them, lie within this range.
  Range target_range;
  std::vector<Draw> draws;
  /// The other functions that it calls.
  std::vector<Peer> peers;
  /// A step may use the results of earlier ones.
  std::vector<Step> steps;
  Claim claim;
  /// Preconditions. They use no result; a pair that fails one is drawn again.
  std::vector<Claim> given;
  /// The user wrote it, and so may well mean that the output does not vary where it applies.
  bool is_users = false;
  /// It comes from a template, and may state a value too.
  bool is_proposed = false;
  std::vector<Premise> premises;
  /// It leaves out ties, zeros and the other special inputs.
  bool is_generic = false;
  /// An error that the claim allows on top of rounding.
  Term margin;
  /// If there are any, the claim is a `!=` that needs only one witness for each of them. A place
  /// below zero counts from an array's end.
  std::vector<int> places;

  [[nodiscard]] bool needs_witnesses() const { return !places.empty(); }
  /// The start of its id, such as `agreement`.
  [[nodiscard]] std::string family() const { return id.substr(0, id.find('.')); }
  /// Most equalities end where an integer saturates, but twins must saturate alike.
  [[nodiscard]] bool covers_saturation() const {
    return is_users || (!peers.empty() && family() == "agreement");
  }
  [[nodiscard]] bool has_margin() const {
    return margin.kind != Term::Kind::number || margin.number != 0;
  }

  /// Whether the step takes only values as they were drawn, as `f(x)` and `f(z)` do. If it gives no
  /// finite result the pair is outside the domain, whereas a follow-up then breaks the law.
  [[nodiscard]] bool is_source(const Step& step) const;
  [[nodiscard]] bool has_draw(Draw::Kind kind) const;
  bool operator==(const Law&) const = default;
};

/// Everything that is drawn for one test of a law. Its calls follow from this alone.
struct Pair {
  Values source;
  /// One for each of `Law::draws`.
  Values drawn;
  /// Decides the rearrangements, and the junk in outputs.
  Hash arrangement = 0;

  bool operator==(const Pair&) const = default;
};

/// Adds the terms that are joined in `whole`, or else that term itself.
void add_fields_of(const Term& whole, std::vector<Term>& fields);

using TermTest = std::function<bool(const Term&)>;

/// Whether the term or one within it passes the test. Parents come before their operands.
bool any_term(const Term& root, const TermTest& test);
/// The same for the arguments of all steps.
bool any_argument(const Law& law, const TermTest& test);

[[nodiscard]] bool uses(const Term& root, Term::Kind kind);
[[nodiscard]] bool uses(const Term& root, Operator operation);
/// Whether an argument of one of its steps does.
[[nodiscard]] bool changes_use(const Law& law, Operator operation);

} // namespace metarel
