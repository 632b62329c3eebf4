#pragma once

#include "core/program_graph.h"
#include "core/signature.h"
#include "core/target.h"

#include <string>

namespace metarel::facts {

/// The graph as the kernels see it for one target: cut down to what the output depends on, with
/// the output as its focus, the target's nodes marked, and value facts on the nodes.
[[nodiscard]] ProgramGraph view_from(const ProgramGraph& graph, const Signature& signature,
                                     const Target& target);

/// The fact in words, such as "scales with degree 2".
[[nodiscard]] std::string describe(Fact fact);

} // namespace metarel::facts
