#include "report/common/run_view.h"

namespace metarel::report {

RunView::RunView(const RunResult& run)
    : RunView(run, {run.functions.size(), [&run](std::size_t index) -> const FunctionResult& {
                      return run.functions[index];
                    }}) {}

RunView::RunView(const RunResult& run, FunctionList list)
    : command(run.command), seed(run.seed), shard(run.shard), fingerprint(run.fingerprint),
      min_score(run.min_score), since(run.since), errors(run.errors), functions(std::move(list)) {
  FaultFinder finder;
  for (std::size_t index = 0; index < functions.size(); ++index) {
    summary.add(functions[index]);
    finder.add(index, functions[index]);
  }
  faults = finder.faults();
}

} // namespace metarel::report
