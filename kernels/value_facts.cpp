#include "kernels/value_facts.h"

#include "kernels/labelled_graph.h"

#include <algorithm>
#include <cmath>

namespace metarel::kernels {
namespace {

void count_facts(const Node& node, float weight, FeatureCounter& counter) {
  const Hash label = label_of(node, Detail::operation);
  counter.add(label, weight);
  for (const Fact fact : node.facts) {
    counter.add(scramble(label + label_of(fact)), weight);
  }
}

} // namespace

Features focus_features(const ProgramGraph& graph, std::span<const Hash> context) {
  std::vector<Hash> labels(context.begin(), context.end());
  if (graph.focus) {
    for (const Fact fact : graph.nodes[*graph.focus].facts) {
      labels.push_back(label_of(fact));
    }
  }
  std::ranges::sort(labels);
  labels.erase(std::unique(labels.begin(), labels.end()), labels.end());

  const float pair_weight = std::sqrt(2 / static_cast<float>(labels.size() + 1));
  Features features;
  features.reserve(labels.size() * (labels.size() + 1) / 2);
  for (std::size_t first = 0; first < labels.size(); ++first) {
    const Hash single = combine(hash_text("focus"), labels[first]);
    features.push_back({single, 1});
    for (std::size_t second = 0; second < first; ++second) {
      features.push_back({combine(single, labels[second]), pair_weight});
    }
  }
  return features;
}

Features near_fact_features(const ProgramGraph& graph) {
  constexpr unsigned most_steps = 6;
  constexpr float decay = 0.7F;
  if (!graph.focus) {
    return {};
  }
  const Adjacency sources(graph, GraphKind::pdg, Adjacency::Side::predecessors);
  std::vector<bool> seen(graph.nodes.size());
  std::vector<NodeId> ring = {*graph.focus};
  seen[*graph.focus] = true;
  FeatureCounter counter;
  float weight = 1;
  for (unsigned step = 0; step < most_steps; ++step, weight *= decay) {
    std::vector<NodeId> next;
    for (const NodeId user : ring) {
      for (const Arc& arc : sources[user]) {
        if (!seen[arc.node] && graph.nodes[arc.node].role != NodeRole::index) {
          seen[arc.node] = true;
          next.push_back(arc.node);
          count_facts(graph.nodes[arc.node], weight, counter);
        }
      }
    }
    ring = std::move(next);
  }
  return std::move(counter).take();
}

Features inner_fact_features(const ProgramGraph& graph) {
  FeatureCounter counter;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (id != graph.focus) {
      count_facts(graph.nodes[id], 1, counter);
    }
  }
  return std::move(counter).take();
}

} // namespace metarel::kernels
