#include "analysis/discovery/fitting.h"

#include <Eigen/QR>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace metarel::analysis {
namespace {

std::optional<std::string> multiple_text(Number value, Number unit, const std::string& name,
                                         Number tolerance) {
  const int largest = name.empty() ? 100'000 : 12;
  for (const int denominator : {1, 2, 3, 4, 5, 6, 8, 9, 10, 12, 100}) {
    const Number numerator = std::rint(value / unit * denominator);
    if (numerator < 1 || numerator > largest || (denominator > 6 && !name.empty()) ||
        std::fabs((numerator * unit / denominator) - value) >
            tolerance * std::max<Number>(value, 1)) {
      continue;
    }
    const std::string top = name.empty()     ? to_text(numerator, NumberType::int64)
                            : numerator == 1 ? name
                                             : to_text(numerator, NumberType::int64) + "*" + name;
    return denominator == 1 ? top : fmt::format("{}/{}", top, denominator);
  }
  return std::nullopt;
}

} // namespace

// Each point is weighted by its size, so that an exponential's small values count as much as its
// large ones.
std::optional<std::vector<Number>> fit_polynomial(std::span<const Point> points, std::size_t degree,
                                                  Number tolerance) {
  if (points.size() <= degree) {
    return std::nullopt;
  }
  Eigen::MatrixX<Number> powers(points.size(), degree + 1);
  Eigen::VectorX<Number> wanted(points.size());
  for (Eigen::Index row = 0; const auto [x, y] : points) {
    const Number weight =
        1 / std::max({std::fabs(y), std::pow(std::fabs(x), static_cast<Number>(degree)), 0.1L});
    for (Eigen::Index term = 0; term < powers.cols(); ++term) {
      powers(row, term) = term == 0 ? weight : powers(row, term - 1) * x;
    }
    wanted(row++) = y * weight;
  }
  const Eigen::HouseholderQR<Eigen::MatrixX<Number>> qr(powers);
  for (Eigen::Index term = 0; term < powers.cols(); ++term) {
    // The diagonal holds what the lower powers leave unexplained of each.
    if (std::fabs(qr.matrixQR()(term, term)) <= 1e-3L * powers.col(term).norm()) {
      return std::nullopt;
    }
  }
  const Eigen::VectorX<Number> coefficients = qr.solve(wanted);
  if (!((powers.lazyProduct(coefficients) - wanted).array().abs() <= tolerance).all()) {
    return std::nullopt;
  }
  return std::vector(coefficients.begin(), coefficients.end());
}

std::optional<SimpleNumber> snap(Number value, Number tolerance,
                                 std::span<const Number> constants) {
  if (std::fabs(value) <= tolerance) {
    return SimpleNumber{false, "0"};
  }
  namespace known = std::numbers;
  std::vector<std::pair<Number, std::string>> units = {
      {1, ""},
      {known::pi_v<Number>, "pi"},
      {known::e_v<Number>, "e"},
      {1 / known::e_v<Number>, "exp(-1)"},
      {known::ln2_v<Number>, "log(2)"},
      {std::log10(2.0L), "log10(2)"},
      {known::sqrt2_v<Number>, "sqrt(2)"},
      {std::cbrt(2.0L), "cbrt(2)"},
      {known::e_v<Number> - 1, "(e - 1)"},
  };
  for (const Number constant : constants) {
    if (std::fabs(constant) > tolerance) {
      units.emplace_back(std::fabs(constant), to_text(std::fabs(constant)));
    }
  }
  for (const auto& [unit, name] : units) {
    if (std::optional<std::string> text = multiple_text(std::fabs(value), unit, name, tolerance)) {
      return SimpleNumber{value < 0, std::move(*text)};
    }
  }
  return std::nullopt;
}

} // namespace metarel::analysis
