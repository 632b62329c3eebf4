#pragma once

#include "core/function.h"
#include "core/program_graph.h"

#include <functional>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace metarel::extractor {

/// Rises with every change that alters the graphs or their facts. A model file records it.
inline constexpr int graph_version = 3;

/// The graph of a normalised copy of the function. With a signature, there is a parameter node for
/// each input variable and an output node for each output variable. `read_copy` gets the copy
/// afterwards, and may change it.
[[nodiscard]] ProgramGraph build_graph(llvm::Module& module, const Function& function,
                                       const std::function<void(llvm::Function&)>& read_copy = {});

} // namespace metarel::extractor
