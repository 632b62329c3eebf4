#pragma once

#include "core/hash.h"
#include "model/features/example.h"
#include "model/learning/options.h"
#include "model/model.h"

#include <span>
#include <string>
#include <vector>

namespace metarel::model {

struct TrainingOptions {
  LearningOptions learning;
  /// `extractor::graph_version`.
  int graph_version = 0;
  /// Recorded in the model: `hash_corpora` of the corpus folders.
  Hash corpus_hash = 0;
};

struct Training {
  Model model;
  /// The relations that it knows.
  std::vector<std::string> relations;
  /// Whole sentences, such as that a relation has one class only and was left out.
  std::vector<std::string> warnings;
};

/// Starts threads, so the process must not fork afterwards. Throws `UserError` if no relation can
/// be learnt, or if the examples need more memory than there is.
[[nodiscard]] Training train(std::span<const Example> examples, const TrainingOptions& options);

} // namespace metarel::model
