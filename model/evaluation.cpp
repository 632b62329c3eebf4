#include "model/evaluation.h"

#include "core/error.h"
#include "core/lists.h"
#include "model/features/packing.h"
#include "model/learners/learners.h"
#include "model/learning/folds.h"
#include "model/learning/learner.h"
#include "model/learning/resources.h"
#include "model/learning/sparse_learner.h"
#include "model/storage/model_data.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace metarel::model {
namespace {

/// The baseline has so few features that more rows would only take longer.
constexpr std::size_t most_baseline_rows = 600;
/// Folds of a corpus up to this size run side by side. Larger ones would take too much memory.
constexpr std::size_t most_rows_side_by_side = 1000;

/// For each task, the probabilities of one fold's test rows.
using FoldScores = std::vector<std::vector<Scored>>;

void add_scores(const Dataset& dataset, std::uint32_t row,
                const std::vector<std::optional<double>>& probabilities, FoldScores& scores) {
  for (std::size_t task = 0; task < scores.size(); ++task) {
    const Label label = dataset.tasks[task].labels[row];
    if (label != Label::unknown && probabilities[task]) {
      scores[task].push_back({*probabilities[task], label == Label::holds});
    }
  }
}

unsigned repeats_for(const Dataset& dataset, const EvaluationOptions& options) {
  const auto fitting = static_cast<unsigned>(1000 / dataset.examples.size());
  return options.repeats > 0 ? options.repeats : std::clamp(fitting, 1U, 10U);
}

std::vector<Fold> repeated_folds(const Dataset& dataset, const EvaluationOptions& options) {
  std::vector<Fold> all;
  for (unsigned repeat = 0; repeat < repeats_for(dataset, options); ++repeat) {
    std::ranges::move(make_folds(dataset, dataset.all_rows(), std::max(options.folds, 2U),
                                 combine(options.learning.seed, repeat)),
                      std::back_inserter(all));
  }
  return all;
}

/// Scores the rows with a panel that did not learn from them.
FoldScores scores_of(const Panel& panel, GraphKind graph, const Dataset& dataset,
                     const Rows& rows) {
  const Model model(
      std::make_shared<const ModelData>(ModelData{.graph = graph, .probability = panel}));
  FoldScores scores(dataset.tasks.size());
  for (const std::uint32_t row : rows) {
    const Predictions predictions =
        model.predict(unpacked(*dataset.examples[row]), Opinions::probability);
    const auto probabilities = mapped(
        dataset.tasks, [&](const Task& task) { return predictions.of(task.relation).probability; });
    add_scores(dataset, row, probabilities, scores);
  }
  return scores;
}

std::vector<FoldScores> test_sparsely(const Dataset& dataset, const std::vector<Fold>& folds,
                                      const Recipe& recipe, LearningOptions options,
                                      const std::string& name) {
  Stage stage(std::exchange(options.progress, {}), name, folds.size());
  return mapped(folds, [&](const Fold& fold) {
    const Panel panel =
        learn_sparsely(dataset, fold.training, recipe, most_sparse_features, options);
    stage.advance();
    return scores_of(panel, options.graph, dataset, fold.test);
  });
}

std::vector<FoldScores> test_folds(const Dataset& dataset, const std::vector<Fold>& folds,
                                   const Recipe& recipe, std::size_t most_rows,
                                   const LearningOptions& options, const std::string& name,
                                   const Hiding& hiding = {}) {
  check_memory(dataset.examples.size(), recipe, options);
  const Learner learner(dataset, method_of(options.learner), recipe, options.graph,
                        options.progress);
  std::vector<FoldScores> scores(folds.size(), FoldScores(dataset.tasks.size()));
  Stage stage(options.progress, name, folds.size());
  const auto test = [&](std::size_t index) {
    const Hash seed = combine(options.seed, index);
    const Rows rows = sample_rows(folds[index].training, most_rows, seed);
    const Rows hidden = sample_rows(
        rows, static_cast<std::size_t>(hiding.share * static_cast<double>(rows.size())), ~seed);
    Rows shown;
    std::ranges::set_difference(rows, hidden, std::back_inserter(shown));
    const Learnt learnt = learner.learn(hiding.keeps_rows ? rows : shown, seed, {}, hidden);
    for (const std::uint32_t row : folds[index].test) {
      add_scores(dataset, row, learner.predict(learnt, row), scores[index]);
    }
    stage.advance();
  };
  if (dataset.examples.size() <= most_rows_side_by_side) {
    for_each_index(folds.size(), test);
  } else {
    for (std::size_t index = 0; index < folds.size(); ++index) {
      test(index);
    }
  }
  return scores;
}

std::vector<FoldScores> test_baseline(const Dataset& dataset, const std::vector<Fold>& folds,
                                      LearningOptions options) {
  options.learner = LearnerKind::svm;
  const std::string name = "scoring the baseline";
  return dataset.examples.size() >= fewest_sparse_rows
             ? test_sparsely(dataset, folds, baseline_recipe(), options, name)
             : test_folds(dataset, folds, baseline_recipe(), most_baseline_rows, options, name);
}

struct TaskSummary {
  std::vector<Scored> pooled;
  /// Those with both classes. The AUC is the mean over them, if there are any.
  std::vector<std::vector<Scored>> folds;
  /// Absent where the tested rows had one class only.
  std::optional<double> auc;
  double spread = 0;
};

TaskSummary summary_of(const std::vector<FoldScores>& folds, std::size_t task) {
  TaskSummary summary;
  std::vector<double> aucs;
  for (const FoldScores& fold : folds) {
    summary.pooled.insert(summary.pooled.end(), fold[task].begin(), fold[task].end());
    if (const std::optional<double> auc = area_under_roc(fold[task])) {
      aucs.push_back(*auc);
      summary.folds.push_back(fold[task]);
    }
  }
  if (aucs.empty()) {
    summary.auc = area_under_roc(summary.pooled);
    return summary;
  }
  const auto count = static_cast<double>(aucs.size());
  const double mean = std::accumulate(aucs.begin(), aucs.end(), 0.0) / count;
  double square = 0;
  for (const double auc : aucs) {
    square += (auc - mean) * (auc - mean);
  }
  summary.auc = mean;
  summary.spread = std::sqrt(square / std::max(count - 1, 1.0));
  return summary;
}

/// `why_unscored` ends the sentence about a relation for which `scores` lack a class.
Evaluation summarise(const Dataset& dataset, const std::vector<FoldScores>& scores,
                     const std::vector<FoldScores>& baseline, std::string_view why_unscored) {
  std::set<std::pair<std::string_view, std::string_view>> functions;
  for (const Example* example : dataset.examples) {
    functions.emplace(example->file, example->subject.function);
  }
  Evaluation evaluation{.rows = dataset.examples.size(),
                        .functions = functions.size(),
                        .groups = dataset.group_count(),
                        .warnings = dataset.warnings};
  const Rows rows = dataset.all_rows();
  for (std::size_t index = 0; index < dataset.tasks.size(); ++index) {
    const Task& task = dataset.tasks[index];
    TaskSummary summary = summary_of(scores, index);
    if (!summary.auc) {
      evaluation.warnings.push_back(
          fmt::format("{} is left out, as {}.", task.relation, why_unscored));
      continue;
    }
    RelationScore score{.id = task.relation,
                        .positives = task.count(Label::holds, rows),
                        .negatives = task.count(Label::fails, rows),
                        .auc = *summary.auc,
                        .auc_spread = summary.spread,
                        .baseline_auc = summary_of(baseline, index).auc.value_or(0.5)};
    describe_probabilities(std::move(summary.pooled), score, summary.folds);
    evaluation.mean_auc += score.auc;
    evaluation.mean_baseline_auc += score.baseline_auc;
    evaluation.relations.push_back(std::move(score));
  }
  if (evaluation.relations.empty()) {
    throw UserError(
        fmt::format("no relation can be scored.\n{}", fmt::join(evaluation.warnings, "\n")));
  }
  evaluation.mean_auc /= static_cast<double>(evaluation.relations.size());
  evaluation.mean_baseline_auc /= static_cast<double>(evaluation.relations.size());
  return evaluation;
}

} // namespace

Evaluation cross_validate(std::span<const Example> examples, const EvaluationOptions& options) {
  const LearningOptions& learning = options.learning;
  const Dataset dataset =
      probability_dataset(examples, learning.relation_order, is_semi_supervised(learning.learner));
  const std::optional<Recipe> sparse =
      options.hiding.share > 0 ? std::nullopt : sparse_recipe_for(dataset, learning);
  const std::vector<Fold> folds = repeated_folds(dataset, options);
  if (folds.empty()) {
    throw UserError("all rows are in one group, so none can be held out. Add other functions, or "
                    "divide the group in labels.csv.");
  }
  Evaluation evaluation;
  with_threads(learning, [&] {
    const std::string name = "cross-validating";
    const std::vector<FoldScores> scores =
        sparse ? test_sparsely(dataset, folds, *sparse, learning, name)
               : test_folds(dataset, folds, probability_recipe(learning.kernel), SIZE_MAX, learning,
                            name, options.hiding);
    evaluation = summarise(dataset, scores, test_baseline(dataset, folds, learning),
                           "one of its classes lies in one fold only. It needs at least two groups "
                           "for which it holds, and two for which it fails");
  });
  evaluation.learner = name_of(learning.learner);
  evaluation.kernel = kernels::name_of(learning.kernel);
  evaluation.graph = kernels::name_of(learning.graph);
  evaluation.repeats = repeats_for(dataset, options);
  evaluation.folds = static_cast<unsigned>(folds.size()) / evaluation.repeats;
  evaluation.seed = learning.seed;
  return evaluation;
}

Evaluation score_model(const Model& model, std::span<const Example> examples,
                       const EvaluationOptions& options) {
  const LearningOptions& learning = options.learning;
  const Dataset dataset = probability_dataset(examples, learning.relation_order);
  const FoldScores scores =
      scores_of(model.data().probability, model.data().graph, dataset, dataset.all_rows());
  Evaluation evaluation;
  with_threads(learning, [&] {
    evaluation = summarise(dataset, {scores},
                           test_baseline(dataset, repeated_folds(dataset, options), learning),
                           "the model does not know it");
  });
  for (RelationScore& score : evaluation.relations) {
    score.auc_spread = auc_standard_error(score.auc, score.positives, score.negatives);
  }
  evaluation.learner = name_of(model.data().learner);
  evaluation.kernel = kernels::name_of(model.data().kernel);
  evaluation.graph = kernels::name_of(model.data().graph);
  evaluation.seed = learning.seed;
  return evaluation;
}

} // namespace metarel::model
