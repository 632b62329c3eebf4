#include "analysis/discovery/fitting.h"

#include <Eigen/QR>

#include <algorithm>
#include <cmath>

namespace metarel::analysis {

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

} // namespace metarel::analysis
