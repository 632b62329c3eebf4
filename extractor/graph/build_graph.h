#pragma once

#include "core/function.h"
#include "core/program_graph.h"

namespace llvm {
class Module;
}

namespace metarel::extractor {

/// Rises with every change that alters the graphs or their facts. A model file records it.
inline constexpr int graph_version = 2;

/// The graph of a normalised copy of the function. With a signature, there is a parameter node for
/// each input variable and an output node for each output variable.
[[nodiscard]] ProgramGraph build_graph(llvm::Module& module, const Function& function);

} // namespace metarel::extractor
