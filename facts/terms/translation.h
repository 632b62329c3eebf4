#pragma once

#include "core/program_graph.h"
#include "facts/terms/program.h"

#include <span>

namespace metarel::facts {

/// The term for a node that neither touches memory nor merges paths.
[[nodiscard]] TermId translate(Program& program, const Node& node,
                               std::span<const TermId> operands);

} // namespace metarel::facts
