#include "cli/commands/commands.h"
#include "cli/console/destinations.h"
#include "cli/console/publish.h"
#include "cli/console/streams.h"
#include "driver/pipeline/analyse.h"
#include "export/folder.h"
#include "report/common/wording.h"

#include <fmt/core.h>

namespace metarel::cli {

ExitCode run_export(const Arguments& arguments, const driver::Session& session) {
  const std::filesystem::path& destination = arguments.outputs.product;
  const bool is_folder = produces_folder(arguments);
  if (is_folder && session.request.shard.count > 1) {
    throw UserError(
        "shards would each write a part of the same files. Give each its own -o FILE.cpp.");
  }
  driver::ProjectAnalysis analysis = driver::analyse_inputs(session);
  RunResult whole = analysis.run.load([](const RelationResult&) { return true; });
  const ExportOptions options{
      arguments.minimal, arguments.export_findings,
      is_standard_output(destination) ? "tests.cpp" : destination,
      std::bind_front(&extractor::Project::compiles_beside, &*analysis.project)};
  const auto [exported, kept] =
      is_folder ? export_folder(whole, options) : ExportedFolder{export_tests(whole, options)};
  driver::unselect_left_out(whole, exported);
  const report::RunView run(whole);
  // A shard's share may well be empty, and its file is still expected.
  const bool writes = exported.tests > 0 || (run.shard.count > 1 && analysis.found_functions);
  if (writes && !is_folder) {
    deliver(destination, exported.text);
  }
  write_reports(arguments, run);
  show_results(arguments, run);
  session.listener.tell_each(driver::Severity::note, exported.notes);
  for (const std::filesystem::path& file : kept) {
    session.listener.warn(fmt::format("{} stays as it is, as you have edited it or it is your own. "
                                      "To get today's version, move it away and export again.",
                                      file.string()));
  }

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
  if (!kept.empty()) {
    sentence +=
        fmt::format(" Those of {} are left out.", report::counted(kept.size(), "edited file"));
  }
  if (exported.regressions > 0) {
    sentence += fmt::format(" {} will fail until the findings are mended.", exported.regressions);
  }
  announce(arguments, sentence);
  return code;
}

} // namespace metarel::cli
