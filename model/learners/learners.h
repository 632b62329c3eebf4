#pragma once

#include "model/learning/method.h"
#include "model/storage/learner_kind.h"

// One file for each. docs/method.md describes them.
namespace metarel::model {

[[nodiscard]] Fit fit_svm(const Lesson& lesson, const Rows& rows, Hash seed);
[[nodiscard]] Fit fit_decision_tree(const Lesson& lesson, const Rows& rows, Hash seed);
[[nodiscard]] Fit fit_rbf_network(const Lesson& lesson, const Rows& rows, Hash seed);
[[nodiscard]] Fit fit_label_propagation(const Lesson& lesson, const Rows& rows, Hash seed);
[[nodiscard]] Fit fit_svm_bagging(const Lesson& lesson, const Rows& rows, Hash seed);

[[nodiscard]] inline Method method_of(LearnerKind kind) {
  constexpr std::array<Method, learner_names.size()> methods{{
      {.fit = fit_svm},
      {.fit = fit_decision_tree, .reads_features = true},
      {.fit = fit_rbf_network},
      {.fit = fit_label_propagation},
      {.fit = fit_svm_bagging},
  }};
  return methods.at(static_cast<std::size_t>(kind));
}

} // namespace metarel::model
