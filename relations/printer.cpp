#include "relations/notation.h"
#include "relations/syntax.h"

#include <fmt/format.h>

#include <algorithm>

namespace metarel::relations {
namespace {

enum class Precedence : std::uint8_t { sum, product, sign, atom };

Precedence precedence_of(const Expression& expression) {
  switch (expression.kind) {
  case Kind::add:
  case Kind::subtract:
    return Precedence::sum;
  case Kind::multiply:
  case Kind::divide:
    return Precedence::product;
  case Kind::negate:
    return Precedence::sign;
  default:
    return expression.number < 0 ? Precedence::sign : Precedence::atom;
  }
}

std::string at_least(Precedence needed, const Expression& expression) {
  const std::string text = to_text(expression);
  return precedence_of(expression) < needed ? "(" + text + ")" : text;
}

std::string call_text(std::string_view function, const std::vector<Expression>& arguments) {
  std::string text = std::string(function) + "(";
  for (const Expression& argument : arguments) {
    text += (&argument == arguments.data() ? "" : ", ") + to_text(argument);
  }
  return text + ")";
}

/// A literal coefficient sits tight against what it multiplies: `2*pi`.
bool is_coefficient(const Expression& expression) {
  return expression.kind == Kind::number ||
         (expression.kind == Kind::negate && is_coefficient(expression.operands.front()));
}

} // namespace

std::string to_text(const Expression& expression) {
  const std::vector<Expression>& operands = expression.operands;
  switch (expression.kind) {
  case Kind::number:
    return expression.name.empty() ? metarel::to_text(expression.number) : expression.name;
  case Kind::negate:
    return "-" + at_least(Precedence::atom, operands[0]);
  case Kind::add:
  case Kind::subtract:
    return to_text(operands[0]) + (expression.kind == Kind::add ? " + " : " - ") +
           at_least(Precedence::product, operands[1]);
  case Kind::multiply:
    return at_least(Precedence::product, operands[0]) +
           (is_coefficient(operands[0]) ? "*" : " * ") + at_least(Precedence::sign, operands[1]);
  case Kind::divide:
    return at_least(Precedence::product, operands[0]) +
           (is_coefficient(operands[1]) ? "/" : " / ") + at_least(Precedence::sign, operands[1]);
  case Kind::call:
  case Kind::function:
    return call_text(expression.name, operands);
  default:
    const auto* found = std::ranges::find(rearrangements, expression.kind, &Rearrangement::kind);
    return found == rearrangements.end() ? expression.name : call_text(found->name, operands);
  }
}

std::string to_text(const Comparison& comparison) {
  constexpr std::array<std::string_view, 7> symbols = {"==", "!=", "<", "<=", ">", ">=", "subset"};
  return fmt::format("{} {} {}", to_text(comparison.left),
                     symbols.at(static_cast<std::size_t>(comparison.comparator)),
                     to_text(comparison.right));
}

} // namespace metarel::relations
