#pragma once

#include "core/law.h"
#include "engine/evaluate/operations.h"

#include <limits>
#include <string>
#include <utility>

namespace metarel::engine {

constexpr Number infinity = std::numeric_limits<Number>::infinity();
constexpr Number pi = 3.141592653589793238462643383279502884L;
constexpr Number euler = 2.718281828459045235360287471352662498L;

/// A term of a law, which a test writes with C++'s own operators.
struct Formula {
  Formula(Number number) : term(Term::of(number)) {}
  explicit Formula(Term made) : term(std::move(made)) {}

  Term term;
};

template <class... More> Formula operate(Operator operation, const Formula& first, More... more) {
  return Formula(Term::of(operation, {first.term, Formula(more).term...}));
}
/// Any operation of the notation, such as "shuffle" or "sqrt".
template <class... More>
Formula operate(const std::string& name, const Formula& first, More... more) {
  return operate(*operator_named(name), first, more...);
}

inline Formula operator-(const Formula& a) { return operate(Operator::negate, a); }
inline Formula operator+(const Formula& a, const Formula& b) {
  return operate(Operator::add, a, b);
}
inline Formula operator-(const Formula& a, const Formula& b) {
  return operate(Operator::subtract, a, b);
}
inline Formula operator*(const Formula& a, const Formula& b) {
  return operate(Operator::multiply, a, b);
}
inline Formula operator/(const Formula& a, const Formula& b) {
  return operate(Operator::divide, a, b);
}

inline Claim operator==(const Formula& a, const Formula& b) {
  return {a.term, Comparator::equal, b.term};
}
inline Claim operator!=(const Formula& a, const Formula& b) {
  return {a.term, Comparator::not_equal, b.term};
}
inline Claim operator<(const Formula& a, const Formula& b) {
  return {a.term, Comparator::less, b.term};
}
inline Claim operator<=(const Formula& a, const Formula& b) {
  return {a.term, Comparator::less_equal, b.term};
}
inline Claim operator>(const Formula& a, const Formula& b) {
  return {a.term, Comparator::greater, b.term};
}
inline Claim operator>=(const Formula& a, const Formula& b) {
  return {a.term, Comparator::greater_equal, b.term};
}
inline Claim subset(const Formula& a, const Formula& b) {
  return {a.term, Comparator::subset, b.term};
}

} // namespace metarel::engine
