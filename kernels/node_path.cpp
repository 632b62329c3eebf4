#include "kernels/node_path.h"

#include <algorithm>

namespace metarel::kernels {
namespace {

/// Searches breadth first from the nodes with nothing `behind` them. Among equally short paths it
/// takes the least hash, which does not depend on how nodes are numbered.
void count_shortest_paths(const std::vector<Hash>& labels, const Adjacency& ahead,
                          const Adjacency& behind, Hash seed, FeatureCounter& counter) {
  constexpr std::size_t unreached = SIZE_MAX;
  std::vector<std::size_t> distances(labels.size(), unreached);
  std::vector<Hash> paths(labels.size(), UINT64_MAX);
  std::vector<NodeId> queue;
  for (NodeId node = 0; node < labels.size(); ++node) {
    if (behind[node].empty()) {
      distances[node] = 0;
      paths[node] = combine(seed, labels[node]);
      queue.push_back(node);
    }
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const NodeId node = queue[next];
    counter.add(paths[node]);
    for (const Arc& arc : ahead[node]) {
      if (distances[arc.node] == unreached) {
        distances[arc.node] = distances[node] + 1;
        queue.push_back(arc.node);
      }
      if (distances[arc.node] == distances[node] + 1) {
        paths[arc.node] = std::min(paths[arc.node], combine(paths[node], labels[arc.node]));
      }
    }
  }
}

} // namespace

Features node_path_features(const ProgramGraph& graph, GraphKind kind, Detail detail) {
  const std::vector<Hash> labels = node_labels(graph, detail);
  const Adjacency successors(graph, kind, Adjacency::Side::successors);
  const Adjacency predecessors(graph, kind, Adjacency::Side::predecessors);
  FeatureCounter counter(3 * labels.size());
  for (std::size_t node = 0; node < labels.size(); ++node) {
    counter.add(combine(combine(labels[node], predecessors[node].size()), successors[node].size()));
  }
  count_shortest_paths(labels, successors, predecessors, hash_text("from a source"), counter);
  count_shortest_paths(labels, predecessors, successors, hash_text("to a sink"), counter);
  return std::move(counter).take();
}

} // namespace metarel::kernels
