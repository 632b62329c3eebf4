#include "model/features/ingredient.h"

#include "core/text.h"
#include "kernels/graphlet.h"
#include "kernels/node_path.h"
#include "kernels/random_walk.h"
#include "kernels/value_facts.h"
#include "kernels/weisfeiler_lehman.h"
#include "model/features/outline.h"
#include "model/features/pair.h"
#include "model/features/traits.h"
#include "model/features/words.h"

#include <array>

namespace metarel::model {
namespace {

using kernels::Detail;
using kernels::Features;

constexpr std::array<std::string_view, 17> ingredient_spellings = {"walks",
                                                                   "coarse-walks",
                                                                   "short-walks",
                                                                   "graphlets",
                                                                   "coarse-graphlets",
                                                                   "node-paths",
                                                                   "coarse-node-paths",
                                                                   "subtrees",
                                                                   "coarse-subtrees",
                                                                   "focus-facts",
                                                                   "near-facts",
                                                                   "inner-facts",
                                                                   "outline-and-size",
                                                                   "words",
                                                                   "traits",
                                                                   "plain-facts",
                                                                   "pair"};
static_assert(ingredient_spellings.size() == static_cast<std::size_t>(Ingredient::pair) + 1);

Features salted(Features features, Hash salt) {
  for (kernels::Feature& feature : features) {
    feature.key ^= salt;
  }
  return features;
}

/// For the ingredients that count patterns of nodes and edges.
Features pattern_counts(const ProgramGraph& view, Ingredient ingredient, GraphKind kind) {
  switch (ingredient) {
  case Ingredient::walks:
    return kernels::walk_features(view, kind, Detail::operation, {.length = 10});
  case Ingredient::coarse_walks:
    return kernels::walk_features(view, kind, Detail::family, {.length = 10});
  case Ingredient::short_walks:
    return kernels::walk_features(view, kind, Detail::operands, {.length = 2});
  case Ingredient::graphlets:
    return kernels::graphlet_features(view, kind, Detail::operation);
  case Ingredient::coarse_graphlets:
    return kernels::graphlet_features(view, kind, Detail::family);
  case Ingredient::node_paths:
    return kernels::node_path_features(view, kind, Detail::operation);
  case Ingredient::coarse_node_paths:
    return kernels::node_path_features(view, kind, Detail::family);
  case Ingredient::subtrees:
    return kernels::subtree_features(view, kind, Detail::operands);
  case Ingredient::coarse_subtrees:
    return kernels::subtree_features(view, kind, Detail::family);
  default:
    return {};
  }
}

/// `both` is the sum of the kernel on the CFG and the kernel on the PDG. Patterns that mix the two
/// kinds of edge would be far more, and each far rarer.
Features on_graphs(const ProgramGraph& view, Ingredient ingredient, GraphKind graph) {
  if (graph != GraphKind::both) {
    return kernels::softened(pattern_counts(view, ingredient, graph));
  }
  Features features = kernels::normalised(on_graphs(view, ingredient, GraphKind::cfg));
  const Features dependences =
      salted(kernels::normalised(on_graphs(view, ingredient, GraphKind::pdg)), hash_text("pdg"));
  features.insert(features.end(), dependences.begin(), dependences.end());
  return features;
}

Features unscaled_features(const Subject& subject, Ingredient ingredient, GraphKind graph) {
  switch (ingredient) {
  case Ingredient::focus_facts:
    return kernels::focus_features(subject.view, outline_labels(subject.outline));
  case Ingredient::near_facts:
    return kernels::near_fact_features(subject.view);
  case Ingredient::inner_facts:
    return kernels::softened(kernels::inner_fact_features(subject.view));
  case Ingredient::outline_and_size:
    return outline_and_size_features(subject);
  case Ingredient::words:
    return word_features(subject);
  case Ingredient::traits:
    return trait_features(subject);
  case Ingredient::plain_facts:
    return plain_fact_features(subject);
  case Ingredient::pair:
    return pair_features(subject);
  default:
    return on_graphs(subject.view, ingredient, graph);
  }
}

} // namespace

std::string_view name_of(Ingredient ingredient) {
  return ingredient_spellings.at(static_cast<std::size_t>(ingredient));
}

std::optional<Ingredient> ingredient_named(std::string_view name) {
  return enumerator_named<Ingredient>(ingredient_spellings, name);
}

Features features_of(const Subject& subject, Ingredient ingredient, GraphKind graph) {
  return salted(kernels::normalised(unscaled_features(subject, ingredient, graph)),
                hash_text(name_of(ingredient)));
}

} // namespace metarel::model
