#pragma once

#include "model/features/recipe.h"
#include "model/learning/dataset.h"
#include "model/learning/options.h"
#include "model/storage/model_data.h"

namespace metarel::model {

/// From this many rows on, a Gram matrix would take too long and too much memory.
inline constexpr std::size_t fewest_sparse_rows = 4000;
/// Rarer features than these do not carry over to other code.
inline constexpr std::size_t most_sparse_features = 8000;

/// Fits and calibrates a linear SVM for each task, and looks at nothing outside `rows`.
[[nodiscard]] Panel learn_sparsely(const Dataset& dataset, const Rows& rows, const Recipe& recipe,
                                   std::size_t most_features, const LearningOptions& options);

/// Nothing where the probabilities are learnt from a Gram matrix.
[[nodiscard]] std::optional<Recipe> sparse_recipe_for(const Dataset& dataset,
                                                      const LearningOptions& options);

} // namespace metarel::model
