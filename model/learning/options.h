#pragma once

#include "kernels/kernel.h"
#include "model/storage/learner_kind.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::model {

/// Told the stage, and how many of its steps are done. Called from any thread, one at a time.
using Progress = std::function<void(std::string_view stage, std::size_t done, std::size_t total)>;

/// How classifiers are learnt, in training and in cross-validation alike.
struct LearningOptions {
  LearnerKind learner = LearnerKind::svm;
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

} // namespace metarel::model
