#include "model/corpus/jimple/dependences.h"

#include "kernels/labelled_graph.h"

#include <algorithm>
#include <utility>

namespace metarel::model::jimple {
namespace {

using kernels::Adjacency;

/// Visits the nodes that `arcs` lead to from `start`, and goes on where `visit` returns true.
template <typename Visit>
void search_from(NodeId start, const Adjacency& arcs, std::size_t size, const Visit& visit) {
  std::vector<bool> seen(size);
  for (std::vector<NodeId> pending = {start}; !pending.empty();) {
    const NodeId node = pending.back();
    pending.pop_back();
    for (const kernels::Arc& arc : arcs[node]) {
      if (!seen[arc.node]) {
        seen[arc.node] = true;
        if (visit(arc.node)) {
          pending.push_back(arc.node);
        }
      }
    }
  }
}

/// For each node, the nearest that lies on all ways from it to an end, or else the count of nodes.
/// The tree is refined until it no longer changes.
std::vector<NodeId> post_dominators(const ProgramGraph& graph) {
  const Adjacency successors(graph, GraphKind::cfg, Adjacency::Side::successors);
  const auto end = static_cast<NodeId>(graph.nodes.size());
  constexpr NodeId unknown = UINT32_MAX;
  std::vector<NodeId> parents(end, unknown);
  const auto common = [&](NodeId first, NodeId second) {
    std::vector<bool> above_first(end + 1);
    for (; first != end; first = parents[first]) {
      above_first[first] = true;
    }
    while (second != end && !above_first[second]) {
      second = parents[second];
    }
    return second;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (NodeId node = end; node-- > 0;) {
      NodeId parent = successors[node].empty() ? end : unknown;
      for (const kernels::Arc& arc : successors[node]) {
        if (parents[arc.node] != unknown) {
          parent = parent == unknown ? arc.node : common(parent, arc.node);
        }
      }
      changed = std::exchange(parents[node], parent) != parent || changed;
    }
  }
  std::ranges::replace(parents, unknown, end);
  return parents;
}

} // namespace

void follow_arrays(const ProgramGraph& graph, ArrayOrigins& origins) {
  for (bool changed = true; changed;) {
    changed = false;
    for (const Edge& edge : graph.edges) {
      const Operation user = graph.nodes[edge.to].operation;
      if (edge.kind == EdgeKind::data && origins[edge.from] && !origins[edge.to] &&
          (user == Operation::merge || user == Operation::address)) {
        origins[edge.to] = origins[edge.from];
        changed = true;
      }
    }
  }
}

void add_memory_dependences(ProgramGraph& graph, const ArrayOrigins& origins) {
  ArrayOrigins accessed(graph.nodes.size());
  for (const Edge& edge : graph.edges) {
    const Operation user = graph.nodes[edge.to].operation;
    if (edge.kind == EdgeKind::data && edge.position == 0 &&
        (user == Operation::load || user == Operation::store || user == Operation::output)) {
      accessed[edge.to] = origins[edge.from];
    }
  }
  const Adjacency before(graph, GraphKind::cfg, Adjacency::Side::predecessors);
  for (NodeId access = 0; access < accessed.size(); ++access) {
    if (!accessed[access]) {
      continue;
    }
    if (graph.nodes[access].operation != Operation::output) {
      graph.nodes[access].variable = graph.nodes[*accessed[access]].variable;
    }
    search_from(access, before, accessed.size(), [&](NodeId node) {
      const bool writes =
          node == accessed[access] ||
          (graph.nodes[node].operation == Operation::store && accessed[node] == accessed[access]);
      if (writes) {
        graph.edges.push_back({node, access, EdgeKind::memory, 0});
      }
      return !writes;
    });
  }
}

void add_control_dependences(ProgramGraph& graph) {
  const std::vector<NodeId> parents = post_dominators(graph);
  std::vector<Edge> added;
  for (const Edge& edge : graph.edges) {
    if (edge.kind == EdgeKind::control_flow &&
        graph.nodes[edge.from].operation == Operation::branch) {
      for (NodeId node = edge.to; node != parents[edge.from] && node < parents.size();
           node = parents[node]) {
        added.push_back({edge.from, node, EdgeKind::control_dependence, edge.position});
      }
    }
  }
  graph.edges.insert(graph.edges.end(), added.begin(), added.end());
}

void spread_data_role(ProgramGraph& graph, const ArrayOrigins& origins) {
  for (bool changed = true; changed;) {
    changed = false;
    for (const Edge& edge : graph.edges) {
      const bool carries = edge.kind == EdgeKind::memory ||
                           (edge.kind == EdgeKind::data && origins[edge.from] != edge.from);
      if (carries && graph.nodes[edge.from].role == NodeRole::data) {
        changed =
            std::exchange(graph.nodes[edge.to].role, NodeRole::data) != NodeRole::data || changed;
      }
    }
  }
}

} // namespace metarel::model::jimple
