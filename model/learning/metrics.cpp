#include "model/learning/metrics.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace metarel::model {
namespace {

/// One point for each distinct score. Both classes must be present.
std::vector<RocPoint> full_roc(std::vector<Scored>& rows) {
  std::ranges::sort(rows, std::greater{}, &Scored::score);
  const auto positives = static_cast<double>(std::ranges::count(rows, true, &Scored::holds));
  const double negatives = static_cast<double>(rows.size()) - positives;
  std::vector<RocPoint> curve(1);
  double right = 0;
  double wrong = 0;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    ++(rows[index].holds ? right : wrong);
    if (index + 1 == rows.size() || rows[index + 1].score != rows[index].score) {
      curve.push_back({wrong / negatives, right / positives});
    }
  }
  return curve;
}

std::vector<RocPoint> thinned(const std::vector<RocPoint>& curve) {
  constexpr double least_step = 0.02;
  const auto progress = [](const RocPoint& point) {
    return point.false_positive_rate + point.true_positive_rate;
  };
  std::vector<RocPoint> kept = {curve.front()};
  for (std::size_t index = 1; index + 1 < curve.size(); ++index) {
    if (progress(curve[index + 1]) - progress(kept.back()) > 2 * least_step ||
        progress(curve[index]) - progress(kept.back()) >= least_step) {
      kept.push_back(curve[index]);
    }
  }
  kept.push_back(curve.back());
  return kept;
}

void describe_calibration(const std::vector<Scored>& rows, RelationScore& score) {
  std::array<CalibrationBin, 10> bins{};
  const auto count = static_cast<double>(rows.size());
  for (const auto [probability, holds] : rows) {
    const double observed = holds ? 1 : 0;
    CalibrationBin& bin =
        bins.at(std::min(static_cast<std::size_t>(probability * 10), bins.size() - 1));
    bin.predicted += probability;
    bin.observed += observed;
    ++bin.rows;
    score.brier += (probability - observed) * (probability - observed) / count;
  }
  for (const CalibrationBin& bin : bins) {
    if (bin.rows > 0) {
      const auto size = static_cast<double>(bin.rows);
      score.calibration_error += std::abs(bin.predicted - bin.observed) / count;
      score.calibration.push_back({bin.predicted / size, bin.observed / size, bin.rows});
    }
  }
}

} // namespace

std::optional<double> area_under_roc(std::vector<Scored> rows) {
  if (std::ranges::all_of(rows, &Scored::holds) || std::ranges::none_of(rows, &Scored::holds)) {
    return std::nullopt;
  }
  const std::vector<RocPoint> curve = full_roc(rows);
  double area = 0;
  for (std::size_t index = 1; index < curve.size(); ++index) {
    area += (curve[index].false_positive_rate - curve[index - 1].false_positive_rate) *
            (curve[index].true_positive_rate + curve[index - 1].true_positive_rate) / 2;
  }
  return std::min(area, 1.0);
}

double auc_standard_error(double auc, std::size_t positives, std::size_t negatives) {
  const auto holding = static_cast<double>(positives);
  const auto failing = static_cast<double>(negatives);
  const double square = auc * auc;
  const double variance = (auc * (1 - auc)) + ((holding - 1) * ((auc / (2 - auc)) - square)) +
                          ((failing - 1) * ((2 * square / (1 + auc)) - square));
  return std::sqrt(std::max(variance, 0.0) / (holding * failing));
}

void describe_probabilities(std::vector<Scored> rows, RelationScore& score) {
  const auto count = [&](bool holds, bool predicted) {
    return static_cast<double>(std::ranges::count_if(rows, [&](const Scored& row) {
      return row.holds == holds && (row.score >= 0.5) == predicted;
    }));
  };
  const double found = count(true, true);
  const double false_alarms = count(false, true);
  const double rejected = count(false, false);
  score.recall = found / (found + count(true, false));
  score.precision = found / std::max(found + false_alarms, 1.0);
  score.balanced_accuracy = (score.recall + (rejected / (rejected + false_alarms))) / 2;
  score.roc = thinned(full_roc(rows));
  describe_calibration(rows, score);
}

} // namespace metarel::model
