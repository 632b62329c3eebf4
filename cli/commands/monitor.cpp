#include "cli/commands/commands.h"
#include "cli/console/publish.h"
#include "driver/pipeline/analyse.h"

namespace metarel::cli {

ExitCode run_monitor(const Arguments& arguments, const driver::Session& session) {
  if (session.request.monitor.rate > 0) {
    return (arguments.writes_tests() ? run_export : run_analysis)(arguments, session);
  }
  driver::ProjectAnalysis analysis = driver::analyse_inputs(session);
  const report::RunView run = analysis.run.view();
  show_input_errors(run.errors);
  return run.errors.empty() ? ExitCode::done : ExitCode::bad_input;
}

} // namespace metarel::cli
