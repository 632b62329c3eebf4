#pragma once

#include "core/law.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace metarel::engine {

/// What an operation works with, besides its operands.
struct Workspace {
  /// `Pair::arrangement`
  Hash arrangement = 0;
  std::vector<Number> copy;
  std::vector<std::size_t> order;
};

/// All that metarel knows of one operation of the notation.
struct Operation {
  enum class Kind : std::uint8_t {
    arithmetic,  ///< Element by element, and a single number is repeated as often as needed.
    mathematics, ///< The same, but its results are rarely exact.
    reordering,  ///< Of an array's items.
    resizing,    ///< Of an array.
    of_matrix,
    of_struct,
    selecting, ///< It gives only its operand's numbers, or fixed ones.
    derived,   ///< Any other. Its results are rarely exact.
  };

  const char* name;
  Kind kind;
  std::size_t arity;
  /// Leaves the result in `first`. False if the operands' sizes do not match.
  bool (*apply)(Value& first, const Value& second, Workspace& workspace);
  /// What it does to its first operand, as in "x is shuffled". The second operand follows.
  const char* words = nullptr;
};

[[nodiscard]] std::vector<Operation> all_operations();
[[nodiscard]] const Operation& operation_of(Operator operation);
[[nodiscard]] std::optional<Operator> operator_named(const std::string& name);
[[nodiscard]] bool uses(const Term& root, Operation::Kind kind);

} // namespace metarel::engine
