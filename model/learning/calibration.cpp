#include "model/learning/calibration.h"

#include <algorithm>

namespace metarel::model {
namespace {

constexpr double least_slope = 0.05;
/// The weight of a normal prior around the default, which also keeps separable rows in bounds.
constexpr double prior_weight = 0.5;

/// A Newton step on the penalised log loss, shortened to a length that cannot overshoot far.
Calibration improved(const Calibration& current, std::span<const Scored> rows, bool fixed_slope) {
  const Calibration prior;
  double by_slope = prior_weight * (current.slope - prior.slope);
  double by_offset = prior_weight * (current.offset - prior.offset);
  double slope_slope = prior_weight;
  double slope_offset = 0;
  double offset_offset = prior_weight;
  for (const auto [decision, holds] : rows) {
    const double probability = probability_from(current.log_odds(decision));
    const double error = probability - (holds ? 1 : 0);
    const double curvature = probability * (1 - probability);
    by_slope += error * decision;
    by_offset += error;
    slope_slope += curvature * decision * decision;
    slope_offset += curvature * decision;
    offset_offset += curvature;
  }
  const double determinant = (slope_slope * offset_offset) - (slope_offset * slope_offset);
  const double slope_step =
      fixed_slope ? 0 : ((offset_offset * by_slope) - (slope_offset * by_offset)) / determinant;
  const double offset_step = (by_offset - (slope_offset * slope_step)) / offset_offset;
  const double scale = 1 / std::max(1.0, 2 * std::hypot(slope_step, offset_step));
  return {current.slope - (scale * slope_step), current.offset - (scale * offset_step)};
}

Calibration converged(Calibration current, std::span<const Scored> rows, bool fixed_slope) {
  constexpr int most_steps = 100;
  for (int step = 0; step < most_steps; ++step) {
    const Calibration next = improved(current, rows, fixed_slope);
    if (std::hypot(next.slope - current.slope, next.offset - current.offset) < 1e-6) {
      break;
    }
    current = next;
  }
  return current;
}

} // namespace

Calibration calibrate(std::span<const Scored> rows, double most_slope) {
  const Calibration fitted = converged({}, rows, false);
  const double slope = std::min(std::max(fitted.slope, least_slope), most_slope);
  return slope == fitted.slope ? fitted : converged({slope, 0}, rows, true);
}

double least_familiar(std::vector<double> coverages, std::size_t ingredients) {
  constexpr double unfamiliar_share = 0.005;
  std::ranges::sort(coverages);
  const auto rank =
      static_cast<std::size_t>(unfamiliar_share * static_cast<double>(coverages.size()));
  // The margin is for rounding: a row in training is never unfamiliar for that alone.
  return (coverages[rank] / static_cast<double>(ingredients)) - 1e-4;
}

} // namespace metarel::model
