#include "facts/slice.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace metarel::facts {
namespace {

constexpr NodeId left_out = std::numeric_limits<NodeId>::max();

std::vector<bool> needed_by(const ProgramGraph& graph, const GraphIndex& index,
                            std::span<const NodeId> roots) {
  std::vector<bool> needed(graph.nodes.size());
  std::vector<NodeId> pending;
  const auto need = [&](NodeId id) {
    if (!needed[id]) {
      needed[id] = true;
      pending.push_back(id);
    }
  };
  std::ranges::for_each(roots, need);
  while (!pending.empty()) {
    NodeId id = pending.back();
    pending.pop_back();
    for (const EdgeKind kind : {EdgeKind::data, EdgeKind::memory, EdgeKind::control_dependence}) {
      for (const Edge& edge : index.into(id, kind)) {
        need(edge.from);
      }
    }
    // A merge also depends on the way by which control reached its block.
    for (std::size_t steps = 0;
         graph.nodes[id].operation == Operation::merge && steps < needed.size(); ++steps) {
      const std::span<const Edge> ways = index.into(id, EdgeKind::control_flow);
      if (ways.size() != 1) {
        std::ranges::for_each(ways, need, &Edge::from);
        break;
      }
      id = ways.front().from;
    }
  }
  return needed;
}

} // namespace

Slice slice(const ProgramGraph& graph, const GraphIndex& index, std::span<const NodeId> roots) {
  const std::vector<bool> needed = needed_by(graph, index, roots);
  ProgramGraph part;
  std::vector<NodeId> origins;
  std::vector<NodeId> new_id(graph.nodes.size(), left_out);
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (needed[id] && graph.nodes[id].operation != Operation::jump) {
      new_id[id] = static_cast<NodeId>(part.nodes.size());
      part.nodes.push_back(graph.nodes[id]);
      origins.push_back(id);
    }
  }
  std::vector<std::size_t> seen_by(graph.nodes.size());
  std::size_t search = 0;
  for (const Edge& edge : graph.edges) {
    if (new_id[edge.from] == left_out) {
      continue;
    }
    ++search;
    for (std::vector<NodeId> pending{edge.to}; !pending.empty();) {
      const NodeId id = pending.back();
      pending.pop_back();
      if (std::exchange(seen_by[id], search) == search) {
        continue;
      }
      if (new_id[id] != left_out) {
        part.edges.push_back({new_id[edge.from], new_id[id], edge.kind, edge.position});
      } else if (edge.kind == EdgeKind::control_flow) {
        for (const Edge& next : index.flow_from(id)) {
          pending.push_back(next.to);
        }
      }
    }
  }
  std::ranges::sort(part.edges);
  part.focus = new_id[roots.back()];
  return {std::move(part), std::move(origins)};
}

} // namespace metarel::facts
