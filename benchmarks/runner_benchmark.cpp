// Times compiling, starting a sandbox and making one call, on the bundled example.

#include "extractor/project/project.h"
#include "extractor/signature/infer.h"
#include "runner/sandbox.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstring>
#include <ctime>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using namespace metarel;

struct Example {
  Example() : unit(project.open(0)), functions(unit.functions()) {
    for (Function& function : functions) {
      extractor::infer_signature(unit.module(), function, {});
    }
  }

  [[nodiscard]] const Function& mean() const {
    return *std::ranges::find(functions, "mean", &Function::name);
  }

  extractor::Project project{{.inputs = {METAREL_SOURCE_DIR "/examples/stats.c"}}};
  extractor::Unit unit;
  std::vector<Function> functions;
};

/// Runs `work` on the example's `mean` in a sandbox, and gives the number that it returns.
template <class Work>
double in_sandbox(benchmark::State& state, const Example& example, const runner::Program& program,
                  const Work& work) {
  double result = 0;
  runner::Jobs jobs{.count = 1};
  jobs.work = [&](std::size_t /*job*/, const runner::Channel& channel) {
    runner::Sandbox sandbox(program, channel);
    const double number = work(sandbox.open(example.mean()));
    channel.send({reinterpret_cast<const char*>(&number), sizeof number});
  };
  jobs.on_message = [&](std::size_t /*job*/, const std::string& bytes) {
    std::memcpy(&result, bytes.data(), sizeof result);
  };
  jobs.on_exit = [&](std::size_t /*job*/, const runner::JobExit& exit) {
    if (exit.ending != runner::JobEnding::finished) {
      state.SkipWithError(exit.detail.c_str());
    }
  };
  runner::ProcessPool(1).run(jobs);
  return result;
}

void read_source(benchmark::State& state) {
  for ([[maybe_unused]] const auto iteration : state) {
    benchmark::DoNotOptimize(Example());
  }
}

void compile_program(benchmark::State& state) {
  const Example example;
  for ([[maybe_unused]] const auto iteration : state) {
    const runner::Program program(example.unit, example.functions,
                                  {.mutants = state.range(0) != 0});
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(example.functions));
}

void start_sandbox(benchmark::State& state) {
  const Example example;
  const runner::Program program(example.unit, example.functions, {});
  for ([[maybe_unused]] const auto iteration : state) {
    in_sandbox(state, example, program, [](Callable& /*mean*/) { return 0.0; });
  }
}

/// The sandbox reports the processor time of its calls, so that the fork is left out.
void call_mean(benchmark::State& state) {
  constexpr int calls = 100'000;
  const Example example;
  const runner::Program program(example.unit, example.functions, {.mutants = state.range(1) != 0});
  const auto length = static_cast<std::size_t>(state.range(0));
  const Values arguments{{std::vector<Number>(length, 1.5)},
                         Value::scalar(static_cast<Number>(length)),
                         Value::scalar(0)};
  const auto time_calls = [&](Callable& mean) {
    Outcome outcome;
    const std::clock_t start = std::clock();
    for (int call = 0; call < calls; ++call) {
      mean.call(arguments, {}, outcome);
    }
    if (!outcome.returned() || outcome.values.back() != Value::scalar(1.5)) {
      throw std::runtime_error("mean gave a wrong result");
    }
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  };
  while (state.KeepRunningBatch(calls)) {
    state.SetIterationTime(in_sandbox(state, example, program, time_calls));
  }
}

} // namespace

BENCHMARK(read_source)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(compile_program)->ArgName("mutants")->Arg(0)->Arg(1)->Unit(benchmark::kMillisecond);
BENCHMARK(start_sandbox)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(call_mean)
    ->ArgNames({"length", "mutants"})
    ->ArgsProduct({{1, 32}, {0, 1}})
    ->UseManualTime();

BENCHMARK_MAIN();
