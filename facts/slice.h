#pragma once

#include "core/program_graph.h"
#include "facts/terms/graph_index.h"

#include <span>

namespace metarel::facts {

struct Slice {
  ProgramGraph graph;
  /// The node of the whole graph that each node is a copy of.
  std::vector<NodeId> origins;
};

/// The part of `graph` that `roots` depend on, without jumps. Control flow passes over the nodes
/// that are left out. `index` describes the graph's edges, and the last root becomes the focus.
[[nodiscard]] Slice slice(const ProgramGraph& graph, const GraphIndex& index,
                          std::span<const NodeId> roots);

} // namespace metarel::facts
