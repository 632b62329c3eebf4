#pragma once

#include "kernels/features.h"
#include "kernels/labelled_graph.h"

namespace metarel::kernels {

struct GraphletOptions {
  /// A node with more neighbours than this is a hub, and in no graphlet.
  std::size_t most_neighbours = 10;
  /// Where a graph has more graphlets than this, those of 5 nodes are left out, then those of 4.
  std::size_t most_graphlets = 30'000;
};

/// The labelled graphlet kernel: one feature for each class of isomorphic, connected, induced
/// subgraphs of 3 to 5 nodes, which counts its members. Directions and labels must match.
[[nodiscard]] Features graphlet_features(const ProgramGraph& graph, GraphKind kind, Detail detail,
                                         const GraphletOptions& options = {});

} // namespace metarel::kernels
