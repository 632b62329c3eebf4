#pragma once

#include "core/program_graph.h"

#include <llvm/IR/PassManager.h>

namespace metarel::extractor {

/// Builds a function's control-flow graph and program dependence graph. `docs/graphs.md` describes
/// the nodes and edges.
class GraphAnalysis : public llvm::AnalysisInfoMixin<GraphAnalysis> {
public:
  using Result = ProgramGraph;

  static Result run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);

private:
  friend llvm::AnalysisInfoMixin<GraphAnalysis>;
  // NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): LLVM takes its address.
  static llvm::AnalysisKey Key;
};

} // namespace metarel::extractor
