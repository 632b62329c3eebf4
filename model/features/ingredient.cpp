#include "model/features/ingredient.h"

#include "kernels/graphlet.h"
#include "kernels/node_path.h"
#include "kernels/random_walk.h"
#include "kernels/value_facts.h"
#include "kernels/weisfeiler_lehman.h"
#include "model/features/outline.h"
#include "model/features/words.h"

#include <algorithm>
#include <array>

namespace metarel::model {
namespace {

using kernels::Detail;
using kernels::Features;

constexpr std::array<std::string_view, 14> ingredient_spellings = {"walks",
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
                                                                   "words"};
static_assert(ingredient_spellings.size() == static_cast<std::size_t>(Ingredient::words) + 1);

Features salted(Features features, Hash salt) {
  for (kernels::Feature& feature : features) {
    feature.key ^= salt;
  }
  return features;
}

/// `both` is the sum of the kernel on the CFG and the kernel on the PDG. Patterns that mix the two
/// kinds of edge would be far more, and each far rarer.
template <typename Count> Features on_graphs(GraphKind graph, const Count& count) {
  if (graph != GraphKind::both) {
    return kernels::softened(count(graph));
  }
  Features features = kernels::normalised(kernels::softened(count(GraphKind::cfg)));
  const Features dependences =
      salted(kernels::normalised(kernels::softened(count(GraphKind::pdg))), hash_text("pdg"));
  features.insert(features.end(), dependences.begin(), dependences.end());
  return features;
}

Features unscaled_features(const Subject& subject, Ingredient ingredient, GraphKind graph) {
  const ProgramGraph& view = subject.view;
  const auto walks = [&](Detail detail, unsigned length) {
    return on_graphs(graph, [&](GraphKind kind) {
      return kernels::walk_features(view, kind, detail, {.length = length});
    });
  };
  const auto graphlets = [&](Detail detail) {
    return on_graphs(
        graph, [&](GraphKind kind) { return kernels::graphlet_features(view, kind, detail); });
  };
  const auto node_paths = [&](Detail detail) {
    return on_graphs(
        graph, [&](GraphKind kind) { return kernels::node_path_features(view, kind, detail); });
  };
  const auto subtrees = [&](Detail detail) {
    return on_graphs(graph,
                     [&](GraphKind kind) { return kernels::subtree_features(view, kind, detail); });
  };
  switch (ingredient) {
  case Ingredient::walks:
    return walks(Detail::operation, 10);
  case Ingredient::coarse_walks:
    return walks(Detail::family, 10);
  case Ingredient::short_walks:
    return walks(Detail::operands, 2);
  case Ingredient::graphlets:
    return graphlets(Detail::operation);
  case Ingredient::coarse_graphlets:
    return graphlets(Detail::family);
  case Ingredient::node_paths:
    return node_paths(Detail::operation);
  case Ingredient::coarse_node_paths:
    return node_paths(Detail::family);
  case Ingredient::subtrees:
    return subtrees(Detail::operands);
  case Ingredient::coarse_subtrees:
    return subtrees(Detail::family);
  case Ingredient::focus_facts:
    return kernels::focus_features(view, outline_labels(subject.outline));
  case Ingredient::near_facts:
    return kernels::near_fact_features(view);
  case Ingredient::inner_facts:
    return kernels::softened(kernels::inner_fact_features(view));
  case Ingredient::outline_and_size:
    return outline_and_size_features(subject);
  case Ingredient::words:
    return word_features(subject);
  }
  return {};
}

} // namespace

std::string_view name_of(Ingredient ingredient) {
  return ingredient_spellings.at(static_cast<std::size_t>(ingredient));
}

std::optional<Ingredient> ingredient_named(std::string_view name) {
  const auto* const found = std::ranges::find(ingredient_spellings, name);
  if (found == ingredient_spellings.end()) {
    return std::nullopt;
  }
  return static_cast<Ingredient>(found - ingredient_spellings.begin());
}

Features features_of(const Subject& subject, Ingredient ingredient, GraphKind graph) {
  return salted(kernels::normalised(unscaled_features(subject, ingredient, graph)),
                hash_text(name_of(ingredient)));
}

} // namespace metarel::model
