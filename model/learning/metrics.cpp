#include "model/learning/metrics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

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

double area_under(std::span<const RocPoint> curve) {
  double area = 0;
  for (std::size_t index = 1; index < curve.size(); ++index) {
    area += (curve[index].false_positive_rate - curve[index - 1].false_positive_rate) *
            (curve[index].true_positive_rate + curve[index - 1].true_positive_rate) / 2;
  }
  return area;
}

/// At each false positive rate, the mean of the folds' true positive rates.
std::vector<RocPoint> mean_roc(std::span<const std::vector<Scored>> folds) {
  struct Bend {
    double step = 0;
    double added_slope = 0;
  };
  std::map<double, Bend> bends;
  for (std::vector<Scored> rows : folds) {
    const std::vector<RocPoint> curve = full_roc(rows);
    for (std::size_t index = 1; index < curve.size(); ++index) {
      const auto [left, low] = curve[index - 1];
      const auto [right, high] = curve[index];
      const double rise = (high - low) / static_cast<double>(folds.size());
      if (left == right) {
        bends[left].step += rise;
      } else {
        bends[left].added_slope += rise / (right - left);
        bends[right].added_slope -= rise / (right - left);
      }
    }
  }
  std::vector<RocPoint> mean(1);
  const auto climb = [&](double rate, double rise) {
    mean.push_back({rate, std::min(mean.back().true_positive_rate + std::max(rise, 0.0), 1.0)});
  };
  double slope = 0;
  for (const auto& [rate, bend] : bends) {
    if (rate > 0) {
      climb(rate, slope * (rate - mean.back().false_positive_rate));
    }
    if (bend.step > 0) {
      climb(rate, bend.step);
    }
    slope += bend.added_slope;
  }
  mean.back() = {1, 1};
  return mean;
}

/// The one corner that can stand for a stretch of a curve, and keep the area under it.
RocPoint corner_for(std::span<const RocPoint> stretch) {
  const auto [left, low] = stretch.front();
  const auto [right, high] = stretch.back();
  const double box = (right - left) * (high - low);
  const double filled =
      box > 0 ? std::clamp((area_under(stretch) - ((right - left) * low)) / box, 0.0, 1.0) : 0.5;
  return {std::lerp(right, left, filled), std::lerp(low, high, filled)};
}

std::vector<RocPoint> thinned(std::span<const RocPoint> curve) {
  constexpr double longest_stretch = 0.06;
  const auto progress = [&](std::size_t index) {
    return curve[index].false_positive_rate + curve[index].true_positive_rate;
  };
  std::vector<RocPoint> kept = {curve.front()};
  for (std::size_t start = 0, end = 1; end < curve.size(); start = end++) {
    while (end + 1 < curve.size() && progress(end + 1) - progress(start) <= longest_stretch) {
      ++end;
    }
    if (end > start + 1) {
      kept.push_back(end == start + 2 ? curve[start + 1]
                                      : corner_for(curve.subspan(start, end - start + 1)));
    }
    kept.push_back(curve[end]);
  }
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
  return std::min(area_under(full_roc(rows)), 1.0);
}

double auc_standard_error(double auc, std::size_t positives, std::size_t negatives) {
  const auto holding = static_cast<double>(positives);
  const auto failing = static_cast<double>(negatives);
  const double square = auc * auc;
  const double variance = (auc * (1 - auc)) + ((holding - 1) * ((auc / (2 - auc)) - square)) +
                          ((failing - 1) * ((2 * square / (1 + auc)) - square));
  return std::sqrt(std::max(variance, 0.0) / (holding * failing));
}

void describe_probabilities(std::vector<Scored> rows, RelationScore& score,
                            std::span<const std::vector<Scored>> folds) {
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
  score.roc = thinned(folds.empty() ? full_roc(rows) : mean_roc(folds));
  describe_calibration(rows, score);
}

} // namespace metarel::model
