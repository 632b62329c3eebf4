#include "extractor/graph/graph_analysis.h"
#include "extractor/graph/normalised_copy.h"

#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>

namespace metarel::extractor {
namespace {

void print_graph(llvm::StringRef name, const ProgramGraph& graph) {
  llvm::raw_ostream& out = llvm::outs();
  out << "graph of " << name << '\n';
  for (const auto& [id, node] : llvm::enumerate(graph.nodes)) {
    out << "  node " << id << ' ' << name_of(node.operation) << ' ' << name_of(node.role)
        << " line " << node.line << ": " << node.text << '\n';
  }
  for (const Edge& edge : graph.edges) {
    out << "  edge " << edge.from << " -> " << edge.to << ' ' << name_of(edge.kind) << ' '
        << edge.position << '\n';
  }
}

/// Prints the graph of each function as it stands.
struct GraphPrinter : llvm::PassInfoMixin<GraphPrinter> {
  static llvm::PreservedAnalyses run(llvm::Function& function,
                                     llvm::FunctionAnalysisManager& analyses) {
    print_graph(function.getName(), analyses.getResult<GraphAnalysis>(function));
    return llvm::PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }
};

/// Prints the graph of a normalised copy of each function.
struct NormalisedGraphPrinter : llvm::PassInfoMixin<NormalisedGraphPrinter> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) {
    for (llvm::Function& function : module) {
      if (!function.isDeclaration()) {
        print_graph(function.getName(), NormalisedCopy(function, {}).analyse<GraphAnalysis>());
      }
    }
    return llvm::PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }
};

template <typename Pass, typename Manager>
void offer_pass(llvm::PassBuilder& builder, llvm::StringLiteral name) {
  builder.registerPipelineParsingCallback(
      [name](llvm::StringRef wanted, Manager& manager,
             llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
        if (wanted == name) {
          manager.addPass(Pass());
        }
        return wanted == name;
      });
}

void register_passes(llvm::PassBuilder& builder) {
  builder.registerAnalysisRegistrationCallback([](llvm::FunctionAnalysisManager& analyses) {
    analyses.registerPass([] { return GraphAnalysis(); });
  });
  offer_pass<GraphPrinter, llvm::FunctionPassManager>(builder, "print<metarel-graph>");
  offer_pass<NormalisedGraphPrinter, llvm::ModulePassManager>(builder,
                                                              "print<metarel-normalised-graph>");
}

} // namespace
} // namespace metarel::extractor

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "metarel", METAREL_VERSION, metarel::extractor::register_passes};
}
