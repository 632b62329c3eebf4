#pragma once

#include "core/program_graph.h"

#include <span>
#include <vector>

namespace metarel::facts {

/// A graph's edges, looked up by node.
class GraphIndex {
public:
  explicit GraphIndex(const ProgramGraph& graph);

  /// Ordered by position, then by source. Control flow is ordered by source alone.
  [[nodiscard]] std::span<const Edge> into(NodeId node, EdgeKind kind) const;
  /// The control-flow edges that leave `node`, ordered by position.
  [[nodiscard]] std::span<const Edge> flow_from(NodeId node) const;

private:
  std::vector<Edge> incoming_;
  std::vector<std::size_t> incoming_starts_;
  std::vector<Edge> outgoing_;
  std::vector<std::size_t> outgoing_starts_;
};

/// The nodes that give the output `variable`: its output nodes or, failing that, the exits.
[[nodiscard]] std::vector<NodeId> outputs_of(const ProgramGraph& graph, VariableId variable);

} // namespace metarel::facts
