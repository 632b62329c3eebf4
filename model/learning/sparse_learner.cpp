#include "model/learning/sparse_learner.h"

#include "core/lists.h"
#include "model/learning/calibration.h"
#include "model/learning/folds.h"
#include "model/learning/resources.h"
#include "model/learning/sparse_table.h"

#include <algorithm>

namespace metarel::model {
namespace {

constexpr std::size_t calibration_folds = 3;
constexpr std::size_t most_calibration_rows = 30'000;
/// Opaque code differs more between libraries than the training folds show.
constexpr double most_trust = 0.5;

struct CalibratedPlane {
  Hyperplane plane;
  Calibration clear;
  Calibration opaque;
};

/// Each calibration comes from the decisions on groups that an SVM did not learn from.
std::optional<CalibratedPlane> learn_task(const SparseTable& table, const Task& task,
                                          const Rows& rows, const std::vector<Fold>& folds,
                                          double cost) {
  std::optional<Hyperplane> plane = table.fit(task, rows, cost);
  if (!plane) {
    return std::nullopt;
  }
  std::vector<Scored> clear;
  std::vector<Scored> opaque;
  for (const Fold& fold : folds) {
    const std::optional<Hyperplane> partial = table.fit(task, fold.training, cost);
    for (const std::uint32_t row : partial ? fold.test : Rows()) {
      if (task.labels[row] != Label::unknown) {
        (table.is_opaque(row) ? opaque : clear)
            .push_back({table.decide(*partial, row), task.labels[row] == Label::holds});
      }
    }
  }
  const Calibration usual = calibrate(clear);
  return CalibratedPlane{std::move(*plane), usual, calibrate(opaque, most_trust * usual.slope)};
}

} // namespace

std::optional<Recipe> sparse_recipe_for(const Dataset& dataset, const LearningOptions& options) {
  return dataset.examples.size() >= fewest_sparse_rows && options.learner == LearnerKind::svm
             ? sparse_recipe(options.kernel)
             : std::nullopt;
}

Panel learn_sparsely(const Dataset& dataset, const Rows& rows, const Recipe& recipe,
                     std::size_t most_features, const LearningOptions& options) {
  const SparseTable table(dataset, rows, recipe, options.graph, most_features);
  const std::vector<Fold> folds =
      make_folds(dataset, sample_rows(rows, most_calibration_rows, options.seed), calibration_folds,
                 options.seed);
  std::vector<std::optional<CalibratedPlane>> learnt(dataset.tasks.size());
  Stage stage(options.progress, "fitting", learnt.size());
  for_each_index(learnt.size(), [&](std::size_t task) {
    learnt[task] = learn_task(table, dataset.tasks[task], rows, folds, recipe.cost);
    stage.advance();
  });

  Panel panel{.cost = recipe.cost};
  for (std::size_t index = 0; index < recipe.ingredients.size(); ++index) {
    panel.mix.push_back({recipe.ingredients[index], recipe.mixes.front()[index]});
  }
  auto weights = mapped(table.keys(), [](Hash key) { return WeightTable::Row{key}; });
  for (std::size_t task = 0; task < learnt.size(); ++task) {
    if (!learnt[task]) {
      continue;
    }
    const auto& [plane, clear, opaque] = *learnt[task];
    panel.relations.push_back(dataset.tasks[task].relation);
    panel.biases.push_back(static_cast<float>(clear.log_odds(plane.back())));
    const double trust = opaque.slope / clear.slope;
    panel.doubts.push_back(
        {static_cast<float>(trust), static_cast<float>(opaque.offset - (trust * clear.offset))});
    for (std::size_t feature = 0; feature < weights.size(); ++feature) {
      weights[feature].weights.push_back(static_cast<float>(plane[feature] * clear.slope) *
                                         table.scale_of(feature));
    }
  }
  panel.weights = WeightTable(std::move(weights), panel.relations.size());
  panel.least_coverage =
      least_familiar(mapped(rows, [&](std::uint32_t row) { return table.coverage_of(row); }));
  return panel;
}

} // namespace metarel::model
