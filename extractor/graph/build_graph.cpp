#include "extractor/graph/build_graph.h"

#include "extractor/graph/graph_analysis.h"
#include "extractor/graph/normalised_copy.h"

#include <llvm/IR/Module.h>

namespace metarel::extractor {

ProgramGraph build_graph(llvm::Module& module, const Function& function) {
  llvm::Function* original = module.getFunction(function.symbol);
  if (original == nullptr) {
    return {};
  }
  ProgramGraph graph =
      std::move(NormalisedCopy(*original, function.signature).analyse<GraphAnalysis>());
  for (Node& node : graph.nodes) {
    if (node.operation == Operation::output) {
      node.text += " as " + function.signature.variables[*node.variable].name;
    }
    if (node.line == 0 && family_of(node.operation) == OperationFamily::boundary) {
      node.line = function.location.line;
    }
  }
  return graph;
}

} // namespace metarel::extractor
