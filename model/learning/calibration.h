#pragma once

#include "model/learning/metrics.h"

#include <cmath>
#include <limits>
#include <span>
#include <vector>

namespace metarel::model {

/// Turns an SVM's decision value into log odds.
struct Calibration {
  double slope = 2;
  double offset = 0;

  [[nodiscard]] double log_odds(double decision) const { return (slope * decision) + offset; }
};

[[nodiscard]] inline double probability_from(double log_odds) {
  return 1 / (1 + std::exp(-log_odds));
}

/// Platt's logistic fit, to decision values of rows that the classifier did not learn from. Few
/// rows leave it near the default. The slope stays above zero, so it never reverses a ranking.
[[nodiscard]] Calibration calibrate(std::span<const Scored> rows,
                                    double most_slope = std::numeric_limits<double>::infinity());

/// The coverage below which a function counts as unlike those in training, from theirs. Each is a
/// sum over this many ingredients.
[[nodiscard]] double least_familiar(std::vector<double> coverages, std::size_t ingredients = 1);

} // namespace metarel::model
