#include "model/features/recipe.h"

namespace metarel::model {
namespace {

/// Nodes that share only their operation's family get the coarse kernel's weight as partial credit.
Recipe with_partial_credit(Ingredient exact, Ingredient coarse) {
  return {{exact, coarse}, {{0.75F, 0.25F}, {1, 0}, {0.5F, 0.5F}}};
}

} // namespace

Recipe probability_recipe(kernels::Kernel kernel) {
  using enum Ingredient;
  switch (kernel) {
  case kernels::Kernel::random_walk:
    return with_partial_credit(walks, coarse_walks);
  case kernels::Kernel::graphlet:
    return with_partial_credit(graphlets, coarse_graphlets);
  case kernels::Kernel::node_path:
    return with_partial_credit(node_paths, coarse_node_paths);
  case kernels::Kernel::weisfeiler_lehman:
    return with_partial_credit(subtrees, coarse_subtrees);
  case kernels::Kernel::value_facts:
    return {{focus_facts, near_facts, inner_facts},
            {{0.5F, 0.25F, 0.25F}, {0.8F, 0.1F, 0.1F}, {0.2F, 0.4F, 0.4F}}};
  case kernels::Kernel::combined:
    break;
  }
  return {{focus_facts, near_facts, inner_facts, subtrees, short_walks},
          {{0.4F, 0.15F, 0.15F, 0.15F, 0.15F},
           {0.7F, 0.1F, 0.1F, 0.05F, 0.05F},
           {0.15F, 0.15F, 0.2F, 0.25F, 0.25F}}};
}

std::optional<Recipe> sparse_recipe(kernels::Kernel kernel) {
  using enum Ingredient;
  switch (kernel) {
  case kernels::Kernel::combined:
    return Recipe{{traits, plain_facts, near_facts, subtrees}, {{0.58F, 0.24F, 0.13F, 0.05F}}, 0.4};
  case kernels::Kernel::value_facts:
    return Recipe{{traits, plain_facts, near_facts}, {{0.6F, 0.3F, 0.1F}}, 0.4};
  default:
    return std::nullopt;
  }
}

Recipe law_recipe() {
  using enum Ingredient;
  return {{pair, traits, subtrees}, {{0.75F, 0.15F, 0.1F}}, 2};
}

Recipe intent_recipe() {
  using enum Ingredient;
  return {{focus_facts, inner_facts, subtrees, short_walks},
          {{0.1F, 0.3F, 0.3F, 0.3F}, {0, 0.3F, 0.35F, 0.35F}},
          2};
}

Recipe text_recipe() { return {{Ingredient::words}, {{1}}, 2}; }

Recipe baseline_recipe() { return {{Ingredient::outline_and_size}, {{1}}}; }

} // namespace metarel::model
