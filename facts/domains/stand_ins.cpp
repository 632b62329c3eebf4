#include "facts/domains/stand_ins.h"

#include "facts/terms/identities.h"

#include <cmath>
#include <limits>
#include <numbers>

namespace metarel::facts::stand_in {
namespace {

constexpr double turn = 2 * std::numbers::pi;

/// Even, positive, unchanged by `scale`, and inverted with its argument.
double ripple(double value) {
  static const double frequency = 2 * turn / std::log(scale);
  return value == 0 ? 0 : std::exp(0.11 * std::sin(frequency * std::log(std::abs(value))));
}

double sign_of(double value) { return std::copysign(ripple(value), value); }

/// Odd, and commutes with no shift.
double rounded(double value) {
  return value + (0.07 * std::sin(turn * value)) - (0.2 * sign_of(value));
}

/// Large arguments are compressed, or all else would vanish beside the result.
double exponential(double value) {
  constexpr double largest = 9;
  const double excess = std::abs(value) - largest;
  return std::exp(excess > 0 ? std::copysign(largest + (0.1 * std::log1p(excess)), value) : value);
}

double tag_of(const Term& term) { return 0.5 + (std::fmod(term.number, 997) / 997); }

} // namespace

bool alike(double left, double right) {
  return std::isfinite(left - right) &&
         std::abs(left - right) <= 2e-7 * std::max(std::abs(left), std::abs(right));
}

double sum(double left, double right) {
  const double total = left + right;
  return std::abs(total) < 1e-12 * std::abs(left) ? 0 : total;
}

double comparison(Op op, double left, double right, bool ties) {
  const double gap = sum(right, -left);
  if (gap == 0) {
    return op == Op::less ? 0 : 1;
  }
  const double side = std::isinf(gap) ? std::copysign(1.0, gap) : sign_of(gap);
  const double tie = 0.1 * side * side;
  if (op == Op::equal) {
    return tie;
  }
  return 0.5 + (0.23 * side) + (ties ? (op == Op::less ? -tie : tie) / 2 : 0);
}

double blend(double weight, double first, double second) {
  if (!std::isfinite(first) || !std::isfinite(second)) {
    return std::isfinite(first) || std::isnan(second) ? first : second;
  }
  return sum(weight * first, (1 - weight) * second);
}

double order_statistic(std::span<const Weighted> values, double rank) {
  double total = 0;
  double mean = 0;
  for (const auto [value, weight] : values) {
    total += weight;
    mean = sum(mean, weight * value);
  }
  if (total == 0) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  mean /= total;
  double offset = 0;
  for (const auto [value, weight] : values) {
    const double gap = sum(value, -mean);
    offset = sum(offset, weight * ripple(gap) * ((0.8 * rank * std::abs(gap)) + (0.3 * gap)));
  }
  return sum(mean, offset / total);
}

double apply(const Term& term, double left, double right) {
  if (term.op == Op::add || term.op == Op::subtract) {
    return sum(left, term.op == Op::add ? right : -right);
  }
  if (const auto exact = term.is_data ? std::nullopt : compute(term.op, left, right)) {
    return *exact;
  }
  switch (term.op) {
  case Op::multiply:
    return left * right;
  case Op::divide:
    return left / right;
  case Op::remainder:
    return left - (right * rounded(left / right));
  case Op::absolute:
    return left * sign_of(left);
  case Op::sign:
    return sign_of(left);
  case Op::floor:
    return left - 0.4 + (0.07 * std::sin((turn * left) + 1));
  case Op::round:
    return rounded(left);
  case Op::power:
    return std::pow(std::abs(left), right) * (left < 0 ? -1.37 : 1);
  case Op::exponential:
    return exponential(left);
  case Op::logarithm:
    return left < 0 ? (1.37 * std::log(-left)) + 0.9 : std::log(left);
  case Op::sigmoid:
    return std::asinh(left * tag_of(term));
  case Op::sine:
    return std::sin(left);
  case Op::cosine:
    return std::cos(left);
  case Op::angle:
    return std::atan2(left, right) * ripple(left / right);
  case Op::commutative:
    return 2 + std::sin(left * tag_of(term)) + std::sin((right * tag_of(term))) +
           std::cos(left + right + 1);
  default:
    return 2 + std::sin((left * tag_of(term)) + 1 + (std::isnan(right) ? 0 : 0.61 * right));
  }
}

} // namespace metarel::facts::stand_in
