#include "kernels/random_walk.h"

#include <cmath>

namespace metarel::kernels {

Features walk_features(const ProgramGraph& graph, GraphKind kind, Detail detail,
                       const WalkOptions& options) {
  const std::vector<Hash> labels = node_labels(graph, detail);
  const Adjacency successors(graph, kind, Adjacency::Side::successors);
  const std::size_t elements = labels.size() + successors.arc_count();
  FeatureCounter counter(elements * std::min(options.length + 1, 8U));

  // Each walk is its last node, and the hash of all its labels.
  std::vector<Arc> walks;
  std::vector<Arc> longer;
  walks.reserve(elements);
  for (NodeId node = 0; node < labels.size(); ++node) {
    walks.push_back({node, combine(hash_text("walk"), labels[node])});
    counter.add(walks.back().label);
  }

  float weight = 1;
  for (unsigned length = 1; length <= options.length; ++length) {
    std::size_t count = 0;
    for (const Arc& walk : walks) {
      count += successors[walk.node].size();
    }
    if (count > options.walks_per_element * elements) {
      break;
    }
    weight *= std::sqrt(options.damping);
    longer.resize(count);
    auto next = longer.begin();
    for (const Arc& walk : walks) {
      for (const Arc& arc : successors[walk.node]) {
        *next = {arc.node, scramble((3 * walk.label) + arc.label + labels[arc.node])};
        counter.add(next->label, weight);
        ++next;
      }
    }
    walks.swap(longer);
  }
  return std::move(counter).take();
}

} // namespace metarel::kernels
