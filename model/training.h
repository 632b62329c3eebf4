#pragma once

#include "core/hash.h"
#include "kernels/kernel.h"
#include "model/example.h"
#include "model/model.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::model {

/// Told the stage, and how many of its steps are done. Called from any thread, one at a time.
using Progress = std::function<void(std::string_view stage, std::size_t done, std::size_t total)>;

/// How classifiers are learnt, in training and in cross-validation alike.
struct LearningOptions {
  kernels::Kernel kernel = kernels::Kernel::combined;
  GraphKind graph = GraphKind::both;
  std::uint64_t seed = 0;
  /// Zero for one a core. The result does not depend on it.
  unsigned threads = 0;
  /// The bytes that kernel matrices may take. Zero for what the machine has.
  std::size_t memory_limit = 0;
  /// Relation ids in the order to report them. Others follow in alphabetical order.
  std::vector<std::string> relation_order;
  Progress progress;
};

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
