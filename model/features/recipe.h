#pragma once

#include "kernels/kernel.h"
#include "model/features/ingredient.h"

#include <optional>
#include <vector>

namespace metarel::model {

/// A weight for each ingredient of a recipe. They sum to 1.
using Mix = std::vector<float>;

/// The kernels that a classifier may use. Training chooses among the mixes; a tie goes to the
/// earlier one.
struct Recipe {
  std::vector<Ingredient> ingredients;
  std::vector<Mix> mixes;
  /// The SVM's C where nothing is tuned, and the first mix is taken.
  double cost = 1;
};

[[nodiscard]] Recipe probability_recipe(kernels::Kernel kernel);
/// For a corpus that is too large for a Gram matrix. Nothing for a published kernel, which needs
/// one.
[[nodiscard]] std::optional<Recipe> sparse_recipe(kernels::Kernel kernel);
[[nodiscard]] Recipe law_recipe();
/// Has little or nothing of the output's own facts, which faithfully describe a fault.
[[nodiscard]] Recipe intent_recipe();
[[nodiscard]] Recipe text_recipe();
[[nodiscard]] Recipe baseline_recipe();

} // namespace metarel::model
