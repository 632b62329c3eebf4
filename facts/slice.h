#pragma once

#include "core/program_graph.h"
#include "facts/graph_index.h"

#include <span>

namespace metarel::facts {

/// The part of `graph` that `roots` depend on, without jumps. Control flow passes over the nodes
/// that are left out. `index` describes the graph's edges, and its focus is kept.
[[nodiscard]] ProgramGraph slice(ProgramGraph graph, const GraphIndex& index,
                                 std::span<const NodeId> roots);

} // namespace metarel::facts
