#pragma once

#include "core/program_graph.h"
#include "kernels/features.h"

#include <span>

namespace metarel::kernels {

/// One feature for each fact of the focus, and for each pair of them. The `context` is labels
/// that take part as if they were facts. Single facts and pairs weigh the same in all.
[[nodiscard]] Features focus_features(const ProgramGraph& graph,
                                      std::span<const Hash> context = {});

/// One feature for each operation, and each operation and fact, among the nodes that the focus
/// takes its data from. A node counts less with each step away, up to a few steps.
[[nodiscard]] Features near_fact_features(const ProgramGraph& graph);

/// One feature for each operation and fact that meet at a node other than the focus. A fault
/// spoils the facts downstream of it, and leaves the others.
[[nodiscard]] Features inner_fact_features(const ProgramGraph& graph);

} // namespace metarel::kernels
