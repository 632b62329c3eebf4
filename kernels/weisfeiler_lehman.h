#pragma once

#include "kernels/features.h"
#include "kernels/labelled_graph.h"

namespace metarel::kernels {

/// The Weisfeiler-Lehman subtree kernel. Each round joins a node's label with the multiset of its
/// predecessors' labels, so on dependences a label is the expression that the node computes, to
/// that depth. One feature counts each label of each round, the first labels included.
[[nodiscard]] Features subtree_features(const ProgramGraph& graph, GraphKind kind, Detail detail,
                                        unsigned rounds = 3);

} // namespace metarel::kernels
