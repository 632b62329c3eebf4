#include "cli/commands/commands.h"
#include "cli/console/publish.h"
#include "driver/pipeline/analyse.h"

namespace metarel::cli {

ExitCode run_analysis(const Arguments& arguments, const driver::Session& session) {
  driver::ProjectAnalysis analysis = driver::analyse_inputs(session);
  const report::RunView run = analysis.run.view();
  write_reports(arguments, run);
  show_results(arguments, run);
  return conclude(run, analysis.found_functions);
}

} // namespace metarel::cli
