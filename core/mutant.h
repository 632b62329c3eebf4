#pragma once

#include "core/function.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace metarel {

/// An index into `Callable::mutants`.
using MutantId = std::size_t;

enum class MutationOperator : std::uint8_t {
  arithmetic_replaced,
  comparison_reversed,
  comparison_moved,
  loop_start_moved,
  loop_bound_moved,
  constant_changed,
  negation_dropped,
  absolute_value_dropped,
  min_max_exchanged,
  store_removed,
  call_removed,
  // The rest are tried only as repairs of a suspect, and are never scored.
  index_moved,
  variable_replaced,
  constant_replaced,
};

[[nodiscard]] constexpr bool is_scored(MutationOperator mutation) {
  return mutation < MutationOperator::index_moved;
}

/// Puts `text` in the place of `length` bytes of a source file.
struct SourceEdit {
  /// Where those start, in bytes from a mutant's location, so that the edit moves along with it.
  int offset = 0;
  unsigned length = 0;
  std::string text;

  bool operator==(const SourceEdit&) const = default;
};

/// One small change to a function or to one of its helpers.
struct Mutant {
  MutationOperator mutation = MutationOperator::arithmetic_replaced;
  Location location;
  /// Plain words, such as "replace + with -".
  std::string description;
  /// The new token, such as "-"; empty for a removal.
  std::string replacement;
  /// Makes the mutant's source. None for a repair, or where no edit of that place would, as for a
  /// change within a macro.
  std::optional<SourceEdit> edit;
  /// For `constant_replaced`: the new value.
  Number constant = 0;

  bool operator==(const Mutant&) const = default;
};

} // namespace metarel
