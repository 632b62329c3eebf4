#include "facts/terms/graph_index.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace metarel::facts {
namespace {

constexpr std::size_t edge_kinds = 4;

std::size_t slot_of(NodeId node, EdgeKind kind) {
  return (node * edge_kinds) + static_cast<std::size_t>(kind);
}

} // namespace

GraphIndex::GraphIndex(const ProgramGraph& graph)
    : incoming_(graph.edges), incoming_starts_((graph.nodes.size() * edge_kinds) + 1),
      outgoing_starts_(graph.nodes.size() + 1) {
  for (const Edge& edge : graph.edges) {
    ++incoming_starts_[slot_of(edge.to, edge.kind) + 1];
    if (edge.kind == EdgeKind::control_flow) {
      outgoing_.push_back(edge);
      ++outgoing_starts_[edge.from + 1];
    }
  }
  std::partial_sum(incoming_starts_.begin(), incoming_starts_.end(), incoming_starts_.begin());
  std::partial_sum(outgoing_starts_.begin(), outgoing_starts_.end(), outgoing_starts_.begin());
  std::ranges::sort(incoming_, {}, [](const Edge& edge) {
    const int position = edge.kind == EdgeKind::control_flow ? 0 : edge.position;
    return std::tuple(edge.to, edge.kind, position, edge.from, edge.position);
  });
  std::ranges::sort(outgoing_, {},
                    [](const Edge& edge) { return std::tuple(edge.from, edge.position, edge.to); });
}

std::span<const Edge> GraphIndex::into(NodeId node, EdgeKind kind) const {
  const std::size_t slot = slot_of(node, kind);
  return {incoming_.data() + incoming_starts_[slot], incoming_.data() + incoming_starts_[slot + 1]};
}

std::span<const Edge> GraphIndex::flow_from(NodeId node) const {
  return {outgoing_.data() + outgoing_starts_[node], outgoing_.data() + outgoing_starts_[node + 1]};
}

std::vector<NodeId> outputs_of(const ProgramGraph& graph, VariableId variable) {
  std::vector<NodeId> outputs;
  std::vector<NodeId> exits;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    const Node& node = graph.nodes[id];
    if (node.operation == Operation::output && node.variable.value_or(variable) == variable) {
      outputs.push_back(id);
    } else if (node.operation == Operation::exit) {
      exits.push_back(id);
    }
  }
  return outputs.empty() ? exits : outputs;
}

} // namespace metarel::facts
