// Times each step from a C file to its functions' graphs, on the bundled example.

#include "extractor/graph/build_graph.h"
#include "extractor/project/project.h"
#include "extractor/signature/infer.h"

#include <benchmark/benchmark.h>

#include <vector>

namespace {

using namespace metarel;

extractor::Project compile_example() {
  return extractor::Project({.inputs = {METAREL_SOURCE_DIR "/examples/stats.c"}});
}

void compile_source(benchmark::State& state) {
  for ([[maybe_unused]] const auto iteration : state) {
    benchmark::DoNotOptimize(compile_example());
  }
}

void open_unit(benchmark::State& state) {
  const extractor::Project project = compile_example();
  for ([[maybe_unused]] const auto iteration : state) {
    benchmark::DoNotOptimize(project.open(0));
  }
}

/// `step` is given the module, and each function both as it is listed and with its signature.
template <typename Step> void time_each_function(benchmark::State& state, const Step& step) {
  const extractor::Unit unit = compile_example().open(0);
  std::vector<Function> inferred = unit.functions();
  for (Function& function : inferred) {
    extractor::infer_signature(unit.module(), function, {});
  }
  for ([[maybe_unused]] const auto iteration : state) {
    for (std::size_t index = 0; index < inferred.size(); ++index) {
      benchmark::DoNotOptimize(step(unit.module(), unit.functions()[index], inferred[index]));
    }
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(inferred));
}

void infer_signatures(benchmark::State& state) {
  time_each_function(state, [](llvm::Module& module, Function listed, const Function&) {
    extractor::infer_signature(module, listed, {});
    return listed;
  });
}

void build_graphs(benchmark::State& state) {
  time_each_function(state, [](llvm::Module& module, const Function&, const Function& inferred) {
    return extractor::build_graph(module, inferred);
  });
}

} // namespace

int main(int count, char** arguments) {
  benchmark::Initialize(&count, arguments);
  // The compiler is a process of its own, which this one's processor time leaves out.
  benchmark::RegisterBenchmark("Extraction/compile", compile_source)->UseRealTime();
  benchmark::RegisterBenchmark("Extraction/open", open_unit);
  benchmark::RegisterBenchmark("Extraction/signatures", infer_signatures);
  benchmark::RegisterBenchmark("Extraction/graphs", build_graphs);
  benchmark::SetDefaultTimeUnit(benchmark::kMillisecond);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
}
