#include "model/learning/learner.h"

#include "core/lists.h"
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

/// One fold's decisions on the rows that tuning judges, by a machine that did not see it.
std::vector<Scored> held_out_decisions(const KernelTable& table, const Task& task, const Fold& fold,
                                       double cost) {
  std::vector<Scored> decisions;
  const std::optional<Machine> machine = table.fit(task, fold.training, cost);
  for (const std::uint32_t row : fold.test) {
    if (machine && task.labels[row] != Label::unknown &&
        (task.judged.empty() || task.judged[row])) {
      decisions.push_back({table.decide(*machine, row), task.labels[row] == Label::holds});
    }
  }
  return decisions;
}

/// The sum of the AUCs over all tasks and folds.
double merit_of(const KernelTable& table, const Dataset& dataset, const std::vector<Fold>& folds,
                double cost) {
  std::vector<double> merits(dataset.tasks.size());
  for_each_index(merits.size(), [&](std::size_t task) {
    for (const Fold& fold : folds) {
      merits[task] +=
          area_under_roc(held_out_decisions(table, dataset.tasks[task], fold, cost)).value_or(0);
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

Learner::Learner(const Dataset& dataset, Method method, Recipe recipe, GraphKind graph,
                 const Progress& progress)
    : dataset_(dataset), method_(method), recipe_(std::move(recipe)) {
  Stage stage(progress, "comparing", recipe_.ingredients.size());
  kernels::KeyIndex keys;
  presence_.rows.resize(method.reads_features ? dataset.examples.size() : 0);
  for (const Ingredient ingredient : recipe_.ingredients) {
    const std::vector<kernels::Features> features = features_of(dataset, ingredient, graph);
    grams_.emplace_back(features);
    for (std::size_t row = 0; row < presence_.rows.size(); ++row) {
      for (const kernels::Feature& feature : features[row]) {
        presence_.rows[row].push_back(keys.add(feature.key));
      }
    }
    stage.advance();
  }
  presence_.keys.assign(keys.keys().begin(), keys.keys().end());
  std::ranges::for_each(presence_.rows, std::ranges::sort);
}

/// Chooses the mix at the usual cost, then the cost for that mix.
Setting Learner::tune(const Dataset& known, const Rows& rows, Hash seed,
                      const Progress& progress) const {
  const Rows sample = sample_rows(rows, most_tuning_rows, seed);
  const std::vector<Fold> folds = make_folds(known, sample, inner_fold_count(sample), seed);
  Stage stage(progress, "tuning", recipe_.mixes.size() + other_costs.size());
  Setting best;
  double best_merit = -1;
  const auto consider = [&](const KernelTable& table, Setting setting) {
    const double merit = merit_of(table, known, folds, setting.cost);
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

Learnt Learner::learn(const Rows& rows, Hash seed, const Progress& progress,
                      const Rows& hidden) const {
  Dataset known = dataset_;
  for (Task& task : known.tasks) {
    for (const std::uint32_t row : hidden) {
      task.labels[row] = Label::unknown;
    }
  }
  Learnt learnt{method_.reads_features ? Setting{recipe_.mixes.front(), usual_cost}
                                       : tune(known, rows, seed, progress)};
  const KernelTable table(grams_, learnt.setting.mix, rows);
  const Lesson lesson{known.tasks, table, presence_, learnt.setting.cost};
  const std::vector<Fold> folds =
      make_folds(known, rows, inner_fold_count(rows), scramble(seed + 1));
  Stage stage(progress, "fitting", folds.size() + 1);
  std::vector<std::vector<Scored>> held_out(known.tasks.size());
  for (const Fold& fold : folds) {
    const Fit fit = method_.fit(lesson, fold.training, seed);
    const std::vector<bool> is_learnt =
        mapped(known.tasks, [&](const Task& task) { return task.has_both_classes(fold.training); });
    for (const std::uint32_t row : fold.test) {
      const std::vector<float> decided = decisions(fit, learnt.setting.mix, row);
      for (std::size_t task = 0; task < decided.size(); ++task) {
        if (const Label label = known.tasks[task].labels[row];
            label != Label::unknown && is_learnt[task]) {
          held_out[task].push_back({decided[task], label == Label::holds});
        }
      }
    }
    stage.advance();
  }
  learnt.fit = method_.fit(lesson, rows, seed);
  for (std::size_t task = 0; task < held_out.size(); ++task) {
    learnt.calibrations.push_back(known.tasks[task].has_both_classes(rows)
                                      ? std::optional(calibrate(held_out[task]))
                                      : std::nullopt);
  }
  stage.advance();
  return learnt;
}

std::vector<float> Learner::decisions(const Fit& fit, const Mix& mix, std::uint32_t row) const {
  std::vector<float> similarities(dataset_.examples.size());
  for (std::size_t index = 0; index < grams_.size(); ++index) {
    for (std::size_t other = 0; other < similarities.size(); ++other) {
      similarities[other] += mix[index] * grams_[index](row, other);
    }
  }
  return decide(fit.head, mapped(fit.units, [&](const Unit& unit) {
                  double sum = unit.machine.bias;
                  for (const auto [support, weight] : unit.machine.supports) {
                    sum += weight * similarities[support];
                  }
                  return static_cast<float>(
                      unit.feature ? std::ranges::binary_search(presence_.rows[row], *unit.feature)
                                   : sum);
                }));
}

std::vector<std::optional<double>> Learner::predict(const Learnt& learnt, std::uint32_t row) const {
  const std::vector<float> decided = decisions(learnt.fit, learnt.setting.mix, row);
  std::vector<std::optional<double>> probabilities(decided.size());
  for (std::size_t task = 0; task < decided.size(); ++task) {
    if (const std::optional<Calibration>& calibration = learnt.calibrations[task]) {
      probabilities[task] = probability_from(calibration->log_odds(decided[task]));
    }
  }
  return probabilities;
}

} // namespace metarel::model
