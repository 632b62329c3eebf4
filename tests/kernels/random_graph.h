#pragma once

#include "core/program_graph.h"
#include "kernels/features.h"

#include <cstddef>
#include <cstdint>

namespace metarel::testing {

/// Few kinds of node, so that patterns recur, with edges of every kind, loops and facts.
[[nodiscard]] ProgramGraph random_graph(std::uint64_t seed, std::size_t nodes, std::size_t edges);

/// The same graph with its nodes and edges in another order.
[[nodiscard]] ProgramGraph renumbered(const ProgramGraph& graph, std::uint64_t seed);

/// The value of the kernel, to compare others with.
[[nodiscard]] double dot(const kernels::Features& left, const kernels::Features& right);

} // namespace metarel::testing
