#include "report/gtest/export.h"

#include "cli/commands/commands.h"
#include "cli/console/destinations.h"
#include "cli/console/publish.h"
#include "cli/console/streams.h"
#include "cli/pipeline/checked_run.h"

#include <fmt/core.h>

#include <algorithm>

namespace metarel::cli {

ExitCode run_export(const Session& session) {
  const Arguments& arguments = session.arguments;
  const std::filesystem::path& destination = arguments.outputs.product;
  ProjectAnalysis analysis = analyse_inputs(session);
  const RunResult whole = analysis.run.load([](const RelationResult&) { return true; });
  const report::RunView run(whole);
  const ExportedTests exported =
      export_tests(whole, {arguments.minimal, arguments.export_findings,
                           is_standard_output(destination) ? "tests.cpp" : destination});
  // A shard's share may well be empty, and its file is still expected.
  const bool writes = exported.tests > 0 || (arguments.shard.count > 1 && analysis.found_functions);
  if (writes) {
    deliver(destination, exported.text);
  }
  write_reports(arguments, run);
  show_results(arguments, run);
  std::ranges::for_each(exported.notes, note);

  const ExitCode code = conclude(run, analysis.found_functions);
  if (!writes) {
    report_error(fmt::format("there is no test to write, so {} is as it was. `metarel check --all` "
                             "shows each relation's verdict.",
                             destination.string()));
    return code == ExitCode::bad_input ? code : ExitCode::nothing_analysed;
  }
  std::string sentence =
      fmt::format("Wrote {} of {} to {}.", counted(exported.tests, "test"),
                  counted(exported.functions, "function"),
                  is_standard_output(destination) ? "standard output" : destination.string());
  if (exported.regressions > 0) {
    sentence += fmt::format(" {} will fail until the findings are mended.", exported.regressions);
  }
  announce(arguments.outputs, sentence);
  return code;
}

} // namespace metarel::cli
