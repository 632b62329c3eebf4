#pragma once

#include "kernels/features.h"
#include "kernels/labelled_graph.h"

namespace metarel::kernels {

struct WalkOptions {
  /// The most edges in a walk.
  unsigned length = 10;
  /// A pair of matching walks of n edges counts `damping` to the power of n.
  float damping = 0.5F;
  /// Walks stop growing before a length at which there are more than this many for each node and
  /// edge. That keeps the cost linear in the graph's size.
  std::size_t walks_per_element = 16;
};

/// The labelled random-walk kernel: one feature for each sequence of node and edge labels, which
/// counts the walks that spell it.
[[nodiscard]] Features walk_features(const ProgramGraph& graph, GraphKind kind, Detail detail,
                                     const WalkOptions& options = {});

} // namespace metarel::kernels
