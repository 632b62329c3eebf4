#include "analysis/discovery/fitting.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace metarel::analysis {
namespace {

using Column = std::vector<Number>;

Number dot(const Column& first, const Column& second) {
  return std::inner_product(first.begin(), first.end(), second.begin(), Number{0});
}

/// Takes the part along `unit` out of `column`, and returns its size.
Number project_out(Column& column, const Column& unit) {
  const Number along = dot(column, unit);
  std::ranges::transform(column, unit, column.begin(),
                         [along](Number own, Number other) { return own - (along * other); });
  return along;
}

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

// A QR decomposition by modified Gram-Schmidt. Each point is weighted by its size, so that an
// exponential's small values count as much as its large ones.
std::optional<std::vector<Number>> fit_polynomial(std::span<const Point> points, std::size_t degree,
                                                  Number tolerance) {
  std::vector<Column> columns(degree + 1);
  Column wanted;
  for (const auto [x, y] : points) {
    const Number weight =
        1 / std::max({std::fabs(y), std::pow(std::fabs(x), static_cast<Number>(degree)), 0.1L});
    Number power = weight;
    for (Column& column : columns) {
      column.push_back(power);
      power *= x;
    }
    wanted.push_back(y * weight);
  }
  std::vector<Column> triangle(degree + 1, Column(degree + 1));
  Column coefficients(degree + 1);
  for (std::size_t term = 0; term <= degree; ++term) {
    const Number before = std::sqrt(dot(columns[term], columns[term]));
    for (std::size_t earlier = 0; earlier < term; ++earlier) {
      triangle[earlier][term] = project_out(columns[term], columns[earlier]);
    }
    const Number length = triangle[term][term] = std::sqrt(dot(columns[term], columns[term]));
    if (length <= 1e-3L * before) {
      return std::nullopt;
    }
    std::ranges::transform(columns[term], columns[term].begin(),
                           [length](Number entry) { return entry / length; });
    coefficients[term] = project_out(wanted, columns[term]);
  }
  if (!std::ranges::all_of(
          wanted, [tolerance](Number residual) { return std::fabs(residual) <= tolerance; })) {
    return std::nullopt;
  }
  for (std::size_t term = degree + 1; term-- > 0;) {
    for (std::size_t later = term + 1; later <= degree; ++later) {
      coefficients[term] -= triangle[term][later] * coefficients[later];
    }
    coefficients[term] /= triangle[term][term];
  }
  return coefficients;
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
