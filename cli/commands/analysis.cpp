#include "cli/commands/commands.h"
#include "cli/console/publish.h"
#include "cli/pipeline/checked_run.h"

namespace metarel::cli {

ExitCode run_analysis(const Session& session) {
  const ProjectAnalysis analysis = analyse_inputs(session);
  write_reports(session.arguments, analysis.run);
  show_results(session.arguments, analysis.run);
  return conclude(analysis.run, analysis.found_functions);
}

} // namespace metarel::cli
