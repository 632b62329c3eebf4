#pragma once

#include "kernels/features.h"
#include "kernels/labelled_graph.h"

namespace metarel::kernels {

/// The node and path features of Kanewala and Bieman: each node's label with its in-degree and
/// out-degree, and the labels along a shortest path to it from a source and from it to a sink.
[[nodiscard]] Features node_path_features(const ProgramGraph& graph, GraphKind kind, Detail detail);

} // namespace metarel::kernels
