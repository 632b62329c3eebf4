#pragma once

#include "core/evaluation.h"
#include "model/features/example.h"
#include "model/model.h"
#include "model/training.h"

#include <span>

namespace metarel::model {

/// Labels that cross-validation keeps from the learner, to show what it makes of few.
struct Hiding {
  /// Of the training rows.
  double share = 0;
  /// The learner still gets those rows.
  bool keeps_rows = true;
};

struct EvaluationOptions {
  LearningOptions learning;
  /// Fewer are used where the corpus has fewer groups.
  unsigned folds = 10;
  /// Zero chooses by the corpus's size: from 10 for a small one down to 1.
  unsigned repeats = 0;
  Hiding hiding;
};

/// Repeated, stratified, grouped cross-validation, with all tuning inside the training folds.
/// Starts threads, and throws `UserError`, as `train` does.
[[nodiscard]] Evaluation cross_validate(std::span<const Example> examples,
                                        const EvaluationOptions& options);

/// Scores a trained model. The baseline beside it is cross-validated on these examples.
[[nodiscard]] Evaluation score_model(const Model& model, std::span<const Example> examples,
                                     const EvaluationOptions& options);

} // namespace metarel::model
