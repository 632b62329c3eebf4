#include "kernels/weisfeiler_lehman.h"

namespace metarel::kernels {

Features subtree_features(const ProgramGraph& graph, GraphKind kind, Detail detail,
                          unsigned rounds) {
  std::vector<Hash> labels = node_labels(graph, detail);
  std::vector<Hash> refined(labels.size());
  const Adjacency predecessors(graph, kind, Adjacency::Side::predecessors);
  FeatureCounter counter(labels.size() * (rounds + 1));
  for (const Hash label : labels) {
    counter.add(label);
  }
  for (unsigned round = 0; round < rounds; ++round) {
    for (std::size_t node = 0; node < labels.size(); ++node) {
      Hash multiset = 0;
      for (const Arc& arc : predecessors[node]) {
        multiset += scramble(arc.label + labels[arc.node]);
      }
      refined[node] = combine(labels[node], multiset);
      counter.add(refined[node]);
    }
    labels.swap(refined);
  }
  return std::move(counter).take();
}

} // namespace metarel::kernels
