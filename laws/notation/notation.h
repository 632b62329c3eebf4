#pragma once

#include "core/error.h"
#include "core/law.h"
#include "core/results.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::laws {

/// A formula as it is written. Binding turns it into a `Term`.
struct Expression {
  enum class Kind : std::uint8_t { number, name, call, operation };

  Kind kind = Kind::number;
  /// What is named or called. For a number: its spelling, where it has one.
  std::string name;
  std::vector<Expression> operands;
  Operator operation = Operator::negate;
  Number number = 0;

  [[nodiscard]] static Expression of(Operator operation, std::vector<Expression> operands) {
    return {Kind::operation, {}, std::move(operands), operation};
  }
  [[nodiscard]] bool is(Operator wanted) const {
    return kind == Kind::operation && operation == wanted;
  }
  bool operator==(const Expression&) const = default;
};

struct Comparison {
  Expression left;
  Comparator comparator = Comparator::equal;
  Expression right;

  bool operator==(const Comparison&) const = default;
};

/// Visits the right side and then the left, and parents before their operands.
void for_each_node(const Comparison& comparison,
                   const std::function<void(const Expression&)>& visit);

/// What a call of this name does, unless the input has a function of that name. It also knows
/// `abs`, `min` and `max`.
[[nodiscard]] std::optional<Operator> operation_called(const std::string& name);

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
  /// The error that it allows.
  Expression margin;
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

/// Parses `CLAIM [within ERROR] [when CONDITION and CONDITION ...]`. Throws `NotationError`.
[[nodiscard]] Relation parse_relation(std::string id, std::string_view text, Origin origin);

/// The names that the relation calls, other than `f` and the notation's reserved words.
[[nodiscard]] std::vector<std::string> called_names(const Relation& relation);

/// The notation for a tree as it is written, with no more brackets than it needs.
[[nodiscard]] std::string to_text(const Expression& expression);
[[nodiscard]] std::string to_text(const Comparison& comparison);

} // namespace metarel::laws
