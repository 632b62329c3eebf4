#pragma once

#include "core/program_graph.h"
#include "kernels/features.h"
#include "model/features/example.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace metarel::model {

/// One normalised kernel with all its settings fixed. A classifier uses a weighted sum of them.
/// Models store their names and the keys of their features, so changing what one computes calls
/// for a new `features_version`.
enum class Ingredient : std::uint8_t {
  walks,
  coarse_walks,
  short_walks,
  graphlets,
  coarse_graphlets,
  node_paths,
  coarse_node_paths,
  subtrees,
  coarse_subtrees,
  focus_facts,
  near_facts,
  inner_facts,
  outline_and_size,
  words,
  traits,
  plain_facts,
  pair,
};

inline constexpr int features_version = 1;

[[nodiscard]] std::string_view name_of(Ingredient ingredient);
[[nodiscard]] std::optional<Ingredient> ingredient_named(std::string_view name);

/// Of length 1 or empty. No two ingredients share a key.
[[nodiscard]] kernels::Features features_of(const Subject& subject, Ingredient ingredient,
                                            GraphKind graph);

} // namespace metarel::model
