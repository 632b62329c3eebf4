#include "extractor/graph/build_graph.h"

#include "extractor/graph/graph_analysis.h"
#include "extractor/graph/normalised_copy.h"

#include <llvm/IR/Module.h>

#include <algorithm>

namespace metarel::extractor {

ProgramGraph build_graph(llvm::Module& module, const Function& function,
                         const std::function<void(llvm::Function&)>& read_copy) {
  llvm::Function* original = module.getFunction(function.called());
  if (original == nullptr) {
    return {};
  }
  NormalisedCopy copy(*original, function.signature);
  ProgramGraph graph = std::move(copy.analyse<GraphAnalysis>());
  if (read_copy) {
    read_copy(copy.function());
  }
  for (Node& node : graph.nodes) {
    if (node.operation == Operation::output) {
      node.text += " as " + function.signature.variables[*node.variable].name;
    }
    if (node.line != 0) {
      continue;
    }
    if (node.operation == Operation::entry || node.operation == Operation::parameter) {
      node.line = function.location.line;
    } else if (node.operation == Operation::output || node.operation == Operation::exit) {
      node.line = std::max(function.location.line, function.last_line);
    }
  }
  return graph;
}

} // namespace metarel::extractor
