#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace metarel {

struct RocPoint {
  double false_positive_rate = 0;
  double true_positive_rate = 0;
};

/// The rows whose probability fell in one tenth of the range. Empty bins are left out.
struct CalibrationBin {
  double predicted = 0;
  double observed = 0;
  std::size_t rows = 0;
};

/// How well one relation is predicted. A row counts as predicted from a probability of 0.5.
struct RelationScore {
  std::string id;
  std::size_t positives = 0;
  std::size_t negatives = 0;
  /// In cross-validation, the mean over the test folds that have both classes.
  double auc = 0;
  /// Its standard deviation over those folds; for a trained model, its standard error.
  double auc_spread = 0;
  double balanced_accuracy = 0;
  double precision = 0;
  double recall = 0;
  /// The mean squared error of the probabilities.
  double brier = 0;
  /// The mean gap between predicted and observed over the bins, weighted by their rows.
  double calibration_error = 0;
  /// The AUC of a classifier that sees only the signature and the graph's size.
  double baseline_auc = 0;
  /// From (0, 0) to (1, 1), in at most about a hundred points.
  std::vector<RocPoint> roc;
  std::vector<CalibrationBin> calibration;
};

/// All that `evaluate` found.
struct Evaluation {
  std::string learner;
  std::string kernel;
  /// `cfg`, `pdg` or `both`.
  std::string graph;
  /// Both are zero where a trained model was scored.
  unsigned folds = 0;
  unsigned repeats = 0;
  std::uint64_t seed = 0;
  std::size_t rows = 0;
  std::size_t functions = 0;
  std::size_t groups = 0;
  double mean_auc = 0;
  double mean_baseline_auc = 0;
  std::vector<RelationScore> relations;
  /// Whole sentences, such as why a relation was left out.
  std::vector<std::string> warnings;
};

} // namespace metarel
