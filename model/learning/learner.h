#pragma once

#include "kernels/gram.h"
#include "model/features/recipe.h"
#include "model/learning/calibration.h"
#include "model/learning/dataset.h"
#include "model/learning/method.h"
#include "model/learning/options.h"

#include <optional>
#include <vector>

namespace metarel::model {

/// What tuning chooses. It is one choice for all relations, as each alone has too few rows.
struct Setting {
  Mix mix;
  /// The SVM's C.
  double cost = 0;
};

struct Learnt {
  Setting setting;
  Fit fit;
  /// One for each task. Absent where the rows had one class only.
  std::vector<std::optional<Calibration>> calibrations;
};

/// One ingredient's features for each row.
[[nodiscard]] std::vector<kernels::Features> features_of(const Dataset& dataset,
                                                         Ingredient ingredient, GraphKind graph);

/// Holds a dataset's Gram matrices, and learns from any part of its rows by one method.
class Learner {
public:
  /// Keeps a reference to the dataset.
  Learner(const Dataset& dataset, Method method, Recipe recipe, GraphKind graph,
          const Progress& progress = {});

  /// Tunes, fits and calibrates, and looks at no label outside `rows`. Those of the rows `hidden`
  /// count as unknown.
  [[nodiscard]] Learnt learn(const Rows& rows, Hash seed, const Progress& progress = {},
                             const Rows& hidden = {}) const;

  /// The row's probability for each task that has a classifier.
  [[nodiscard]] std::vector<std::optional<double>> predict(const Learnt& learnt,
                                                           std::uint32_t row) const;

  [[nodiscard]] const Presence& presence() const { return presence_; }

private:
  [[nodiscard]] Setting tune(const Dataset& known, const Rows& rows, Hash seed,
                             const Progress& progress) const;
  /// One for each task.
  [[nodiscard]] std::vector<float> decisions(const Fit& fit, const Mix& mix,
                                             std::uint32_t row) const;

  const Dataset& dataset_;
  Method method_;
  Recipe recipe_;
  std::vector<kernels::GramMatrix> grams_;
  Presence presence_;
};

} // namespace metarel::model
