#include "model/storage/head.h"

#include "core/lists.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace metarel::model {

std::vector<float> RadialLayer::excitations(std::span<const float> units) const {
  std::vector<float> all(units.size());
  std::ranges::transform(units, offsets, all.begin(), std::plus{});
  const float peak = votes && !all.empty() ? std::ranges::max(all) : 0;
  std::ranges::transform(all, all.begin(), [peak](float one) { return std::exp(one - peak); });
  const float total = votes ? std::reduce(all.begin(), all.end()) : 1;
  std::ranges::transform(all, all.begin(), [total](float one) { return one / total; });
  return all;
}

std::size_t units_of(const Head& head, std::size_t relations) {
  if (const auto* layer = std::get_if<RadialLayer>(&head)) {
    return layer->offsets.size();
  }
  return is_linear(head) ? relations : std::get<Forest>(head).units;
}

bool fits(const Head& head, std::size_t relations) {
  if (const auto* layer = std::get_if<RadialLayer>(&head)) {
    return layer->weights.size() == relations &&
           std::ranges::all_of(layer->weights, [&](const std::vector<float>& weights) {
             return weights.size() == layer->offsets.size() + 1;
           });
  }
  const auto* forest = std::get_if<Forest>(&head);
  const auto is_tree = [&](const std::vector<Forest::Node>& nodes) {
    return !nodes.empty() && std::ranges::all_of(nodes, [&](const Forest::Node& node) {
      const auto [first, last] = std::minmax(node.if_lacking, node.if_present);
      return last == 0 ||
             (first > &node - nodes.data() && last < nodes.size() && node.unit < forest->units);
    });
  };
  return forest == nullptr ||
         (forest->trees.size() == relations && std::ranges::all_of(forest->trees, is_tree));
}

std::vector<float> decide(const Head& head, std::vector<float> units) {
  if (const auto* layer = std::get_if<RadialLayer>(&head)) {
    const std::vector<float> excited = layer->excitations(units);
    return mapped(layer->weights, [&](const std::vector<float>& weights) {
      return std::inner_product(excited.begin(), excited.end(), weights.begin(), weights.back());
    });
  }
  if (is_linear(head)) {
    return units;
  }
  return mapped(std::get<Forest>(head).trees, [&](const std::vector<Forest::Node>& nodes) {
    const Forest::Node* node = nodes.data();
    while (node->if_present != 0) {
      node = &nodes[units[node->unit] != 0 ? node->if_present : node->if_lacking];
    }
    return node->decision;
  });
}

} // namespace metarel::model
