#pragma once

#include "core/evaluation.h"

#include <optional>
#include <span>
#include <vector>

namespace metarel::model {

/// A classifier's answer for a row whose label is known.
struct Scored {
  double score = 0;
  bool holds = false;
};

/// The chance that a row that holds outscores one that fails; a tie counts half. Nothing where a
/// class is missing.
[[nodiscard]] std::optional<double> area_under_roc(std::vector<Scored> rows);

/// The standard error of an AUC, by the approximation of Hanley and McNeil.
[[nodiscard]] double auc_standard_error(double auc, std::size_t positives, std::size_t negatives);

/// Fills in all that follows from the probabilities alone, but for the AUC and the row counts.
/// Both classes must be present, also in each of `folds`. Where the AUC is a mean over folds, pass
/// them: the ROC curve is then the mean of theirs, so that its area is that AUC.
void describe_probabilities(std::vector<Scored> rows, RelationScore& score,
                            std::span<const std::vector<Scored>> folds = {});

} // namespace metarel::model
