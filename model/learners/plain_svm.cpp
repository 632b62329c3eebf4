// One C-SVM for each relation, after Kanewala, Bieman and Ben-Hur (2016).

#include "model/learners/learners.h"
#include "model/learning/resources.h"

namespace metarel::model {

Fit fit_svm(const Lesson& lesson, const Rows& rows, Hash /*seed*/) {
  Fit fit{std::vector<Unit>(lesson.tasks.size())};
  for_each_index(fit.units.size(), [&](std::size_t task) {
    fit.units[task].machine =
        lesson.table.fit(lesson.tasks[task], rows, lesson.cost).value_or(Machine{});
  });
  return fit;
}

} // namespace metarel::model
