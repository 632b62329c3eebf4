#include "model/learning/learner.h"

#include "model/features/packing.h"
#include "model/learning/folds.h"
#include "model/learning/resources.h"

#include <array>
#include <numeric>

namespace metarel::model {
namespace {

constexpr double usual_cost = 4;
constexpr std::array other_costs = {1.0, 16.0};
/// Tuning fits many machines, so it sees a sample of a large corpus.
constexpr std::size_t most_tuning_rows = 2500;

std::size_t inner_fold_count(const Rows& rows) { return rows.size() < 500 ? 5 : 3; }

enum class Scope : std::uint8_t { all, judged };

/// Each fold's decisions, by a machine that did not see it.
std::vector<std::vector<Scored>> held_out_decisions(const KernelTable& table, const Task& task,
                                                    const std::vector<Fold>& folds, double cost,
                                                    Scope scope) {
  std::vector<std::vector<Scored>> decisions;
  for (const Fold& fold : folds) {
    const std::optional<Machine> machine = table.fit(task, fold.training, cost);
    if (!machine) {
      continue;
    }
    decisions.emplace_back();
    for (const std::uint32_t row : fold.test) {
      if (task.labels[row] != Label::unknown &&
          (scope == Scope::all || task.judged.empty() || task.judged[row])) {
        decisions.back().push_back({table.decide(*machine, row), task.labels[row] == Label::holds});
      }
    }
  }
  return decisions;
}

/// The sum of the AUCs over all tasks and folds.
double merit_of(const KernelTable& table, const Dataset& dataset, const std::vector<Fold>& folds,
                double cost) {
  std::vector<double> merits(dataset.tasks.size());
  for_each_index(merits.size(), [&](std::size_t task) {
    for (auto& fold : held_out_decisions(table, dataset.tasks[task], folds, cost, Scope::judged)) {
      merits[task] += area_under_roc(std::move(fold)).value_or(0);
    }
  });
  return std::accumulate(merits.begin(), merits.end(), 0.0);
}

} // namespace

std::vector<kernels::Features> features_of(const Dataset& dataset, Ingredient ingredient,
                                           GraphKind graph) {
  std::vector<kernels::Features> features(dataset.examples.size());
  for_each_index(features.size(), [&](std::size_t row) {
    features[row] = features_of(unpacked(*dataset.examples[row]), ingredient, graph);
    features[row].shrink_to_fit();
  });
  return features;
}

Learner::Learner(const Dataset& dataset, Recipe recipe, GraphKind graph, const Progress& progress)
    : dataset_(dataset), recipe_(std::move(recipe)) {
  Stage stage(progress, "comparing", recipe_.ingredients.size());
  for (const Ingredient ingredient : recipe_.ingredients) {
    grams_.emplace_back(features_of(dataset, ingredient, graph));
    stage.advance();
  }
}

/// Chooses the mix at the usual cost, then the cost for that mix.
Setting Learner::tune(const Rows& rows, Hash seed, const Progress& progress) const {
  const Rows sample = sample_rows(rows, most_tuning_rows, seed);
  const std::vector<Fold> folds = make_folds(dataset_, sample, inner_fold_count(sample), seed);
  Stage stage(progress, "tuning", recipe_.mixes.size() + other_costs.size());
  Setting best;
  double best_merit = -1;
  const auto consider = [&](const KernelTable& table, Setting setting) {
    const double merit = merit_of(table, dataset_, folds, setting.cost);
    if (merit > best_merit) {
      best_merit = merit;
      best = std::move(setting);
    }
    stage.advance();
  };
  for (const Mix& mix : recipe_.mixes) {
    consider(KernelTable(grams_, mix, sample), {mix, usual_cost});
  }
  const KernelTable table(grams_, best.mix, sample);
  for (const double cost : other_costs) {
    consider(table, {best.mix, cost});
  }
  return best;
}

Learnt Learner::learn(const Rows& rows, Hash seed, const Progress& progress) const {
  Learnt learnt{tune(rows, seed, progress), {dataset_.tasks.size(), std::nullopt}};
  const double cost = learnt.setting.cost;
  Stage stage(progress, "fitting", dataset_.tasks.size());
  const KernelTable table(grams_, learnt.setting.mix, rows);
  const std::vector<Fold> folds =
      make_folds(dataset_, rows, inner_fold_count(rows), scramble(seed + 1));
  for_each_index(dataset_.tasks.size(), [&](std::size_t index) {
    const Task& task = dataset_.tasks[index];
    if (std::optional<Machine> machine = table.fit(task, rows, cost)) {
      std::vector<Scored> decisions;
      for (const auto& fold : held_out_decisions(table, task, folds, cost, Scope::all)) {
        decisions.insert(decisions.end(), fold.begin(), fold.end());
      }
      learnt.classifiers[index] = {std::move(*machine), calibrate(decisions)};
    }
    stage.advance();
  });
  return learnt;
}

std::vector<std::optional<double>> Learner::predict(const Learnt& learnt, std::uint32_t row) const {
  std::vector<float> similarities(dataset_.examples.size());
  for (std::size_t index = 0; index < grams_.size(); ++index) {
    for (std::size_t other = 0; other < similarities.size(); ++other) {
      similarities[other] += learnt.setting.mix[index] * grams_[index](row, other);
    }
  }
  std::vector<std::optional<double>> probabilities;
  for (const std::optional<Classifier>& classifier : learnt.classifiers) {
    probabilities.emplace_back();
    if (classifier) {
      double decision = classifier->machine.bias;
      for (const auto [support, weight] : classifier->machine.supports) {
        decision += weight * similarities[support];
      }
      probabilities.back() = probability_from(classifier->calibration.log_odds(decision));
    }
  }
  return probabilities;
}

} // namespace metarel::model
