#include "laws/notation/notation.h"

#include "core/lists.h"
#include "engine/evaluate/operations.h"

#include <fmt/format.h>

#include <array>

namespace metarel::laws {
namespace {

enum class Precedence : std::uint8_t { sum, product, sign, atom };

Precedence precedence_of(const Expression& expression) {
  if (expression.kind != Expression::Kind::operation) {
    return expression.number < 0 ? Precedence::sign : Precedence::atom;
  }
  switch (expression.operation) {
  case Operator::add:
  case Operator::subtract:
    return Precedence::sum;
  case Operator::multiply:
  case Operator::divide:
    return Precedence::product;
  case Operator::negate:
    return Precedence::sign;
  default:
    return Precedence::atom;
  }
}

std::string at_least(Precedence needed, const Expression& expression) {
  const std::string text = to_text(expression);
  return precedence_of(expression) < needed ? "(" + text + ")" : text;
}

std::string call_text(std::string_view function, const std::vector<Expression>& arguments) {
  const auto texts = mapped(arguments, [](const Expression& one) { return to_text(one); });
  return fmt::format("{}({})", function, fmt::join(texts, ", "));
}

/// A literal coefficient sits tight against what it multiplies: `2*pi`.
bool is_coefficient(const Expression& expression) {
  return expression.kind == Expression::Kind::number ||
         (expression.is(Operator::negate) && is_coefficient(expression.operands.front()));
}

} // namespace

std::string to_text(const Expression& expression) {
  const std::vector<Expression>& operands = expression.operands;
  if (expression.kind == Expression::Kind::call) {
    return call_text(expression.name, operands);
  }
  if (expression.kind != Expression::Kind::operation) {
    return expression.name.empty() ? metarel::to_text(expression.number) : expression.name;
  }
  switch (expression.operation) {
  case Operator::negate:
    return "-" + at_least(Precedence::atom, operands[0]);
  case Operator::add:
  case Operator::subtract:
    return to_text(operands[0]) + (expression.is(Operator::add) ? " + " : " - ") +
           at_least(Precedence::product, operands[1]);
  case Operator::multiply:
    return at_least(Precedence::product, operands[0]) +
           (is_coefficient(operands[0]) ? "*" : " * ") + at_least(Precedence::sign, operands[1]);
  case Operator::divide:
    return at_least(Precedence::product, operands[0]) +
           (is_coefficient(operands[1]) ? "/" : " / ") + at_least(Precedence::sign, operands[1]);
  default:
    return call_text(engine::operation_of(expression.operation).name, operands);
  }
}

std::string to_text(const Comparison& comparison) {
  constexpr std::array<std::string_view, 7> symbols = {"==", "!=", "<", "<=", ">", ">=", "subset"};
  return fmt::format("{} {} {}", to_text(comparison.left),
                     symbols.at(static_cast<std::size_t>(comparison.comparator)),
                     to_text(comparison.right));
}

} // namespace metarel::laws
