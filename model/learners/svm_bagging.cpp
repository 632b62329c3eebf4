// SVM bagging with nearest neighbours, after Yin et al. A bag of SVMs labels each row that has no
// label, where its nearest labelled rows agree. A second bag then learns from those rows too.

#include "core/lists.h"
#include "model/learners/geometry.h"
#include "model/learners/learners.h"
#include "model/learning/folds.h"
#include "model/learning/resources.h"

#include <map>

namespace metarel::model {
namespace {

constexpr std::size_t bag_size = 8;
constexpr std::size_t consulted_neighbours = 3;
/// A decision nearer to zero is too unsure to learn from.
constexpr double least_decision = 0.3;

/// The mean of machines that each saw two thirds of each class.
Machine bag_of(const Lesson& lesson, const Task& task, const Rows& rows, Hash seed) {
  std::map<std::uint32_t, double> weights;
  Machine mean;
  for (std::size_t member = 0; member < bag_size; ++member) {
    Rows sample;
    for (const Label label : {Label::holds, Label::fails}) {
      Rows alike = rows;
      std::erase_if(alike, [&](std::uint32_t row) { return task.labels[row] != label; });
      append(sample, sample_rows(alike, alike.size() - (alike.size() / 3), combine(seed, member)));
    }
    const Machine machine = lesson.table.fit(task, sample, lesson.cost).value_or(Machine{});
    mean.bias += machine.bias / bag_size;
    for (const auto [row, weight] : machine.supports) {
      weights[row] += weight / bag_size;
    }
  }
  for (const auto& [row, weight] : weights) {
    mean.supports.push_back({row, weight});
  }
  return mean;
}

Machine learn_with_guesses(const Lesson& lesson, Task task, const Rows& rows, Hash seed) {
  Rows labelled;
  Rows unlabelled;
  for (const std::uint32_t row : rows) {
    (task.labels[row] == Label::unknown ? unlabelled : labelled).push_back(row);
  }
  const Machine first = bag_of(lesson, task, labelled, seed);
  const std::vector<Rows> nearest =
      nearest_rows(lesson.table, unlabelled, labelled, consulted_neighbours);
  for (std::size_t index = 0; index < unlabelled.size(); ++index) {
    const double decision = lesson.table.decide(first, unlabelled[index]);
    if (std::abs(decision) >= least_decision &&
        decision * signs_of(task, nearest[index]).sum() > 0) {
      task.labels[unlabelled[index]] = decision > 0 ? Label::holds : Label::fails;
    }
  }
  return unlabelled.empty() ? first : bag_of(lesson, task, rows, seed);
}

} // namespace

Fit fit_svm_bagging(const Lesson& lesson, const Rows& rows, Hash seed) {
  Fit fit{std::vector<Unit>(lesson.tasks.size())};
  for_each_index(fit.units.size(), [&](std::size_t task) {
    fit.units[task].machine = learn_with_guesses(lesson, lesson.tasks[task], rows, seed);
  });
  return fit;
}

} // namespace metarel::model
