#pragma once

#include "core/hash.h"
#include "model/learning/svm.h"
#include "model/storage/head.h"

#include <cstdint>
#include <optional>
#include <vector>

// The one interface of the learners in model/learners.
namespace metarel::model {

/// Which features each row of a dataset has.
struct Presence {
  std::vector<Hash> keys;
  /// Indices into `keys`, in ascending order.
  std::vector<std::vector<std::uint32_t>> rows;
};

/// What there is to learn from.
struct Lesson {
  /// Their labels may be unknown.
  const std::vector<Task>& tasks;
  const KernelTable& table;
  /// Empty unless the method `reads_features`.
  const Presence& presence;
  /// The C for an SVM.
  double cost = 0;
};

/// A weighted sum of the similarities to some rows, or else one feature.
struct Unit {
  Machine machine;
  /// An index into `Presence::keys`.
  std::optional<std::uint32_t> feature;
};

/// Classifiers for all tasks, not yet calibrated. With no head, there is one unit for each task.
/// What they say of a task whose rows lack a class is never used.
struct Fit {
  std::vector<Unit> units;
  Head head;
};

struct Method {
  /// Looks at no row but these. It may use the threads of `with_threads`.
  Fit (*fit)(const Lesson& lesson, const Rows& rows, Hash seed) = nullptr;
  /// Otherwise it reads the kernel, whose mix and cost are chosen by the scores of an SVM.
  bool reads_features = false;
};

} // namespace metarel::model
