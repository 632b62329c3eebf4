#pragma once

#include "core/number.h"
#include "extractor/signature/polynomial.h"

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

namespace llvm {
class Function;
}

namespace metarel::extractor::signature {

struct Prototype;

/// An index into `Trace::regions`.
using RegionId = std::uint32_t;
/// An index into `Trace::guards`. Zero is the function's entry.
using GuardId = std::uint32_t;

struct Place {
  RegionId region = 0;
  std::int64_t offset = 0;

  [[nodiscard]] Place operator+(std::size_t bytes) const {
    return {region, offset + static_cast<std::int64_t>(bytes)};
  }
  auto operator<=>(const Place&) const = default;
};

/// A value that is not known until the function runs.
struct Symbol {
  enum class Kind : std::uint8_t {
    opaque,   ///< Computed somehow from `operands`.
    input,    ///< The number that the caller put at `place`.
    address,  ///< Where `place.region` begins.
    element,  ///< Some item of the array `place.region`.
    trip,     ///< Iterations of a loop so far. Each went on under `guards`, or is below `operands`.
    counter,  ///< How far a variable has moved in `loop`, by one of `operands` each time.
    choice,   ///< One of `operands`, each under its own of `guards`.
    quotient, ///< `operands[0] / operands[1]`, rounded down.
    remainder,   ///< What is left of `operands[0]`: less than `operands[1]`.
    positive,    ///< The truth of `operands[0] > 0`. Its negation is 1 minus the symbol.
    nonzero,     ///< The truth of `operands[0] != 0`.
    conjunction, ///< The truth of all `operands`. With none, that of a test on data.
    aggregate,   ///< A struct in registers, whose members are `operands`.
  };

  Kind kind = Kind::opaque;
  std::vector<Polynomial> operands;
  llvm::SmallVector<GuardId, 2> guards;
  Place place;
  /// A counter's trip. The depth of a recursion is a trip that names itself here.
  SymbolId loop = 0;
  /// It differs from one iteration or item to the next.
  bool moves = false;
  bool is_floating = false;
  /// An input that is used for more than comparisons.
  bool is_computed_with = false;
  bool is_switched_on = false;
  bool is_shift_count = false;
  /// An input whose name says that it is a stride or a leading dimension.
  bool is_named_step = false;
  /// Returned by a function that was not followed.
  bool is_call_result = false;
};

/// One object or array.
struct Region {
  enum class Kind : std::uint8_t {
    parameter, ///< A parameter's own bytes, or the result's.
    pointee,   ///< What a pointer in a parameter or in another pointee leads to.
    variable,  ///< A local scalar or struct.
    storage,   ///< A local array, or memory from the heap.
  };

  Kind kind = Kind::variable;
  SymbolId address = 0;
  /// The size of storage, when it was made.
  std::optional<Polynomial> bytes;
  /// The items of a vector whose size the function changes.
  bool is_resized = false;
  /// Handed to an algorithm that needs it in order.
  bool is_searched = false;

  [[nodiscard]] bool is_callers() const { return kind <= Kind::pointee; }
};

/// A branch that was taken. Following `parent` gives all that is known to hold at some point.
struct Guard {
  GuardId parent = 0;
  Polynomial condition;
  /// The same for the two sides of one branch.
  std::uint32_t branch = 0;
  /// One side of the branch leaves a loop.
  bool tests_loop = false;
};

struct Access {
  enum class Kind : std::uint8_t {
    read,
    write,
    escape, ///< Handed to code that cannot be seen.
  };

  Kind kind = Kind::read;
  RegionId region = 0;
  /// Both in bytes.
  Polynomial offset;
  std::size_t width = 0;
  GuardId guard = 0;
  std::optional<NumberType> type;
  /// The integer that is written.
  std::optional<Polynomial> value;
  /// Its pointer may lead to another region instead, or to a copy of this one.
  bool is_uncertain = false;
};

/// `smaller < larger` was tested. Each is an input, or zero for any other value but a constant.
struct Comparison {
  SymbolId smaller = 0;
  SymbolId larger = 0;
};

/// Two of the caller's pointers that were compared, as the ends of a range are.
struct Meeting {
  RegionId first = 0;
  RegionId second = 0;
  /// One walked towards the other, or their distance was taken.
  bool is_measured = false;
};

/// What a function and its helpers may do with its parameters, on any path.
struct Trace {
  /// The first regions are the parameters, in order, and then the result.
  std::vector<Region> regions;
  std::deque<Symbol> symbols;
  std::vector<Guard> guards;
  /// In program order.
  std::vector<Access> accesses;
  std::vector<Comparison> comparisons;
  std::vector<Meeting> meetings;
  /// For an integer that is rounded from a floating input times a count, as a quantile's index is:
  /// that input, and its value where the integer reaches the count.
  std::map<SymbolId, std::pair<SymbolId, double>> fractions;
  std::map<Place, SymbolId> inputs;
  std::map<Place, RegionId> pointees;
  /// The integers in the result and in the caller's memory when the function returns. A vector's
  /// size lies `size_offset` bytes into it.
  std::map<Place, Polynomial> final_values;
  static constexpr std::size_t size_offset = 8;

  SymbolId add(Symbol symbol);
  RegionId add(Region::Kind kind);
  /// These two make what they do not find.
  SymbolId input_at(Place place);
  RegionId pointee_at(Place place);

  [[nodiscard]] bool is(SymbolId symbol, Symbol::Kind kind) const {
    return symbols[symbol].kind == kind;
  }
  [[nodiscard]] bool moves(const Polynomial& value) const;
  [[nodiscard]] GuardId common_guard(GuardId first, GuardId second) const;
  /// Whether the two lie on opposite sides of one `if`.
  [[nodiscard]] bool are_exclusive(GuardId first, GuardId second) const;
};

/// Follows each path once, with loops and recursion as counters. It runs and changes nothing.
[[nodiscard]] Trace trace_of(const llvm::Function& function, const Prototype& prototype);

} // namespace metarel::extractor::signature
