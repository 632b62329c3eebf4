#pragma once

#include "kernels/gram.h"
#include "model/features/recipe.h"
#include "model/learning/calibration.h"
#include "model/learning/dataset.h"
#include "model/learning/options.h"
#include "model/learning/svm.h"

#include <optional>
#include <vector>

namespace metarel::model {

/// What tuning chooses. It is one choice for all relations, as each alone has too few rows.
struct Setting {
  Mix mix;
  /// The SVM's C.
  double cost = 0;
};

struct Classifier {
  Machine machine;
  Calibration calibration;
};

struct Learnt {
  Setting setting;
  /// One for each task. Absent where the rows had one class only.
  std::vector<std::optional<Classifier>> classifiers;
};

/// One ingredient's features for each row.
[[nodiscard]] std::vector<kernels::Features> features_of(const Dataset& dataset,
                                                         Ingredient ingredient, GraphKind graph);

/// Holds a dataset's Gram matrices, and learns from any part of its rows.
class Learner {
public:
  /// Keeps a reference to the dataset.
  Learner(const Dataset& dataset, Recipe recipe, GraphKind graph, const Progress& progress = {});

  /// Tunes, fits and calibrates, and looks at no label outside `rows`.
  [[nodiscard]] Learnt learn(const Rows& rows, Hash seed, const Progress& progress = {}) const;

  /// The row's probability for each task that has a classifier.
  [[nodiscard]] std::vector<std::optional<double>> predict(const Learnt& learnt,
                                                           std::uint32_t row) const;

private:
  [[nodiscard]] Setting tune(const Rows& rows, Hash seed, const Progress& progress) const;

  const Dataset& dataset_;
  Recipe recipe_;
  std::vector<kernels::GramMatrix> grams_;
};

} // namespace metarel::model
