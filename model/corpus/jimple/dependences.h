#pragma once

#include "core/program_graph.h"

#include <optional>
#include <vector>

namespace metarel::model::jimple {

/// For each node that is an array, a reference to one or an address in one: the parameter or
/// allocation that it comes from.
using ArrayOrigins = std::vector<std::optional<NodeId>>;

/// Follows the arrays, which are their own origins, through addresses and merges.
void follow_arrays(const ProgramGraph& graph, ArrayOrigins& origins);

/// Ties each access of an array to the writes that reach it.
void add_memory_dependences(ProgramGraph& graph, const ArrayOrigins& origins);

/// A node depends on a side of a branch if it post-dominates that side but not the branch.
void add_control_dependences(ProgramGraph& graph);

/// Spreads the role `data` along data and memory. An array's content is data, but not its address.
void spread_data_role(ProgramGraph& graph, const ArrayOrigins& origins);

} // namespace metarel::model::jimple
