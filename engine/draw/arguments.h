#pragma once

#include "core/hash.h"
#include "core/law.h"
#include "core/signature.h"
#include "core/value.h"

// The rules that make a list of values one valid call.
namespace metarel::engine {

[[nodiscard]] inline Number number_of(const Value& scalar) { return scalar.elements.front(); }
void set_number(Value& scalar, Number number);

/// Whether its content matters to the function.
[[nodiscard]] inline bool is_input(const Variable& variable) {
  return variable.is_read() && variable.role != Role::scratch;
}

/// Sets the length that gives the extent this count, if it has just one.
void solve_extent(const Extent& extent, std::size_t count, Values& arguments);
/// Sets the lengths, and widens the leading dimension, that belong to an array of a new size.
void follow_size(const Signature& signature, VariableId array, Values& arguments);

/// Whether each input has the size that its extents give, and each position lies within its array.
[[nodiscard]] bool has_consistent_sizes(const Signature& signature, const Values& arguments);

/// Whether the value is within the variable's allowed range, choices, form and order.
[[nodiscard]] bool is_allowed(const Variable& variable, const Value& value);
[[nodiscard]] bool meets_orderings(const Signature& signature, const Values& arguments);
[[nodiscard]] bool meets_premises(const Signature& signature, const std::vector<Premise>& premises,
                                  const Values& arguments);

/// All of the above but the premises.
[[nodiscard]] bool is_valid_input(const Signature& signature, const Values& arguments);

/// Gives each seed a value that follows from `luck`.
void set_seeds(const Signature& signature, Hash luck, Values& arguments);

/// Sizes the outputs by their extents, and fills them with junk that follows from `seed`.
void prepare_outputs(const Signature& signature, Hash seed, Values& arguments);

} // namespace metarel::engine
