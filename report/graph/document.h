#pragma once

#include "core/function.h"
#include "core/program_graph.h"

#include <cstdint>
#include <span>
#include <string>

namespace metarel::report {

enum class GraphFormat : std::uint8_t { dot, json, svg };

struct FunctionGraph {
  const Function* function = nullptr;
  const ProgramGraph* graph = nullptr;
};

/// One document with the graphs of all the functions. SVG loads Graphviz's library on first use,
/// and throws `UserError` where that is missing or the graphs are too large to lay out.
[[nodiscard]] std::string graph_document(std::span<const FunctionGraph> graphs, GraphKind kind,
                                         GraphFormat format);

} // namespace metarel::report
