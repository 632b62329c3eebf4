#pragma once

#include "core/program_graph.h"

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

// How people read a graph. Its nodes are numbered in reverse post-order, which suits the analyses,
// but puts what follows a loop ahead of the loop's body.

namespace metarel::report {

/// "true" or "false" for an edge that one side of a branch gives, and otherwise empty.
[[nodiscard]] std::string_view side_of(const ProgramGraph& graph, const Edge& edge);

/// The statements in the order of the source, and the way back from a node to its row.
struct Listing {
  explicit Listing(const ProgramGraph& graph);

  std::vector<NodeId> statements;
  /// Nothing for a constant.
  std::vector<std::optional<std::size_t>> row_of;
};

} // namespace metarel::report
