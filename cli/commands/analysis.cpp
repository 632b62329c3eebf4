#include "cli/commands/commands.h"
#include "cli/console/publish.h"
#include "cli/pipeline/checked_run.h"

namespace metarel::cli {

ExitCode run_analysis(const Session& session) {
  ProjectAnalysis analysis = analyse_inputs(session);
  const report::RunView run = analysis.run.view();
  write_reports(session.arguments, run);
  show_results(session.arguments, run);
  return conclude(run, analysis.found_functions);
}

} // namespace metarel::cli
