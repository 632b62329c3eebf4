#pragma once

#include "core/number.h"
#include "core/signature.h"

#include <optional>
#include <string>
#include <vector>

namespace metarel {

/// What the user states about one parameter, in place of what inference would find.
struct ParameterOverride {
  /// A variable's name.
  std::string name;
  /// Where it is stated, as `file:line`, for messages.
  std::string origin;
  std::optional<Role> role;
  std::optional<Direction> direction;
  /// The element type behind a `void*`.
  std::optional<NumberType> type;
  /// Sums of parameters and integers, such as `n - 1` or `2*n`.
  std::optional<std::string> length;
  std::optional<std::string> rows;
  std::optional<std::string> columns;
  /// The parameter that is this array's stride, or this matrix's leading dimension.
  std::optional<std::string> stride;
  std::optional<Range> range;
  /// One for a fixed value, or several to choose from.
  std::vector<Number> values;
  /// Pass a null pointer.
  bool null = false;
  std::optional<Order> order;
  std::optional<Form> form;
  std::optional<Layout> layout;
  /// Of a fixed-point number. Zero for a plain integer.
  std::optional<int> fraction_bits;
};

/// What the user states about one function's signature.
struct SignatureOverrides {
  std::vector<ParameterOverride> parameters;
  std::optional<Number> tolerance;
};

} // namespace metarel
