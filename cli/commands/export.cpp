#include "cli/commands/commands.h"
#include "cli/console/destinations.h"
#include "cli/console/publish.h"
#include "cli/console/streams.h"
#include "driver/pipeline/analyse.h"
#include "report/common/wording.h"

#include <fmt/core.h>

namespace metarel::cli {

ExitCode run_export(const Arguments& arguments, const driver::Session& session) {
  const std::filesystem::path& destination = arguments.outputs.product;
  driver::ProjectAnalysis analysis = driver::analyse_inputs(session);
  RunResult whole = analysis.run.load([](const RelationResult&) { return true; });
  const ExportedTests exported =
      driver::export_run(whole, {arguments.minimal, arguments.export_findings,
                                 is_standard_output(destination) ? "tests.cpp" : destination});
  const report::RunView run(whole);
  // A shard's share may well be empty, and its file is still expected.
  const bool writes = exported.tests > 0 || (run.shard.count > 1 && analysis.found_functions);
  if (writes) {
    deliver(destination, exported.text);
  }
  write_reports(arguments, run);
  show_results(arguments, run);
  session.listener.tell_each(driver::Severity::note, exported.notes);

  const ExitCode code = conclude(run, analysis.found_functions);
  if (!writes) {
    report_error(fmt::format("there is no test to write, so {} is as it was. `metarel check --all` "
                             "shows each relation's verdict.",
                             destination.string()));
    return code == ExitCode::bad_input ? code : ExitCode::nothing_analysed;
  }
  std::string sentence =
      fmt::format("Wrote {} of {} to {}.", report::counted(exported.tests, "test"),
                  report::counted(exported.functions, "function"),
                  is_standard_output(destination) ? "standard output" : destination.string());
  if (exported.regressions > 0) {
    sentence += fmt::format(" {} will fail until the findings are mended.", exported.regressions);
  }
  announce(arguments, sentence);
  return code;
}

} // namespace metarel::cli
