#pragma once

#include "core/error.h"
#include "core/expression.h"
#include "core/results.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::relations {

/// A relation as it is written, apart from any function.
struct Relation {
  std::string id;
  /// Such as `f(x + c) >= f(x) when x >= 1 and c > 0`.
  std::string text;
  Comparison claim;
  std::vector<Comparison> given;
  Origin origin = Origin::catalogue;
  /// A user's relation may name the parameters that `x` stands for, and the output to compare.
  std::vector<std::string> on;
  std::string of;
};

/// A mistake in the notation. `what` does not repeat the column.
class NotationError : public UserError {
public:
  NotationError(std::size_t column, const std::string& message)
      : UserError(message), column_(column) {}
  /// Within the text that was parsed, counting from 1.
  [[nodiscard]] std::size_t column() const { return column_; }

private:
  std::size_t column_;
};

/// Parses `CLAIM` or `CLAIM when CONDITION and CONDITION ...`. Throws `NotationError`.
[[nodiscard]] Relation parse_relation(std::string id, std::string_view text, Origin origin);

/// Parses `CONDITION and CONDITION ...`. Throws `NotationError`.
[[nodiscard]] std::vector<Comparison> parse_conditions(std::string_view text);

/// The names that the relation calls, other than `f` and the notation's rearrangements.
[[nodiscard]] std::vector<std::string> called_names(const Relation& relation);

/// The notation for a tree as it is written, with no more brackets than it needs.
[[nodiscard]] std::string to_text(const Expression& expression);
[[nodiscard]] std::string to_text(const Comparison& comparison);

} // namespace metarel::relations
