#pragma once

#include "core/program_graph.h"

#include <string_view>

namespace metarel::benchmarks {

/// With no learning: how many of a view's facts and traits state the relation outright.
[[nodiscard]] double plain_rule(std::string_view relation, const ProgramGraph& view);

} // namespace metarel::benchmarks
