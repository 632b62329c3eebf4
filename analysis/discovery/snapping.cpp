#include "analysis/discovery/snapping.h"

#include "engine/evaluate/operations.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace metarel::analysis {
namespace {

std::optional<Term> as_multiple(Number value, Number unit, const Term& name, Number tolerance) {
  const bool is_plain = name == Term::of(1);
  const int largest = is_plain ? 100'000 : 12;
  for (const int denominator : {1, 2, 3, 4, 5, 6, 8, 9, 10, 12, 100}) {
    const Number numerator = std::rint(value / unit * denominator);
    if (numerator < 1 || numerator > largest || (denominator > 6 && !is_plain) ||
        std::fabs((numerator * unit / denominator) - value) >
            tolerance * std::max<Number>(value, 1)) {
      continue;
    }
    const Term top = is_plain         ? Term::of(numerator)
                     : numerator == 1 ? name
                                      : Term::of(Operator::multiply, {Term::of(numerator), name});
    return denominator == 1 ? top : Term::of(Operator::divide, {top, Term::of(denominator)});
  }
  return std::nullopt;
}

} // namespace

Term pi_term() { return Term::of(std::numbers::pi_v<Number>, "pi"); }

Term times(Term left, Term right) {
  if (left == Term::of(1) || right == Term::of(1)) {
    return left == Term::of(1) ? right : left;
  }
  if (right.is(Operator::multiply) || right.is(Operator::divide)) {
    right.operands.front() = times(std::move(left), right.operands.front());
    return right;
  }
  return Term::of(Operator::multiply, {std::move(left), std::move(right)});
}

Term negated(Term term) {
  if (!term.is(Operator::multiply) && !term.is(Operator::divide)) {
    return Term::of(Operator::negate, {std::move(term)});
  }
  term.operands.front() = negated(term.operands.front());
  return term;
}

Term weighted_sum(std::span<const SimpleNumber> coefficients, std::span<const Term> terms) {
  Term sum;
  for (std::size_t index = 0; index < terms.size(); ++index) {
    const SimpleNumber& coefficient = coefficients[index];
    const Term part = times(coefficient.size, terms[index]);
    if (index == 0) {
      sum = coefficient.is_negative ? negated(part) : part;
    } else if (!coefficient.is_zero()) {
      sum = Term::of(coefficient.is_negative ? Operator::subtract : Operator::add, {sum, part});
    }
  }
  return sum;
}

std::optional<SimpleNumber> snap(Number value, Number tolerance,
                                 std::span<const Number> constants) {
  if (std::fabs(value) <= tolerance) {
    return SimpleNumber{};
  }
  namespace known = std::numbers;
  const auto call = [](const char* function, Number argument) {
    return Term::of(*engine::operator_named(function), {Term::of(argument)});
  };
  const Term e = Term::of(known::e_v<Number>, "e");
  std::vector<std::pair<Number, Term>> units = {
      {1, Term::of(1)},
      {known::pi_v<Number>, pi_term()},
      {e.number, e},
      {1 / e.number, call("exp", -1)},
      {known::ln2_v<Number>, call("log", 2)},
      {std::log10(2.0L), call("log10", 2)},
      {known::sqrt2_v<Number>, call("sqrt", 2)},
      {std::cbrt(2.0L), call("cbrt", 2)},
      {e.number - 1, Term::of(Operator::subtract, {e, Term::of(1)})},
  };
  for (const Number constant : constants) {
    if (const Number size = std::fabs(constant); size > tolerance) {
      units.emplace_back(size, Term::of(static_cast<double>(size)));
    }
  }
  for (const auto& [unit, name] : units) {
    if (std::optional<Term> size = as_multiple(std::fabs(value), unit, name, tolerance)) {
      return SimpleNumber{value < 0, std::move(*size)};
    }
  }
  return std::nullopt;
}

} // namespace metarel::analysis
