#include "export/export.h"

#include "cli/commands/commands.h"
#include "cli/console/destinations.h"
#include "cli/console/publish.h"
#include "cli/console/streams.h"
#include "cli/pipeline/checked_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace metarel::cli {
namespace {

/// A selected relation that got no test takes its kills with it.
void unselect(FunctionResult& result, std::size_t relation) {
  if (!result.mutation || !std::exchange(result.relations[relation].selected, false)) {
    return;
  }
  std::size_t kills = 0;
  for (const MutantResult& mutant : result.mutation->mutants) {
    kills +=
        std::ranges::any_of(mutant.killed_by,
                            [&](std::size_t killer) { return result.relations[killer].selected; })
            ? 1U
            : 0U;
  }
  result.mutation->kills.selected = std::min(result.mutation->kills.selected, kills);
}

} // namespace

ExitCode run_export(const Session& session) {
  const Arguments& arguments = session.arguments;
  const std::filesystem::path& destination = arguments.outputs.product;
  ProjectAnalysis analysis = analyse_inputs(session);
  RunResult whole = analysis.run.load([](const RelationResult&) { return true; });
  const ExportedTests exported =
      export_tests(whole, {arguments.minimal, arguments.export_findings,
                           is_standard_output(destination) ? "tests.cpp" : destination});
  for (const auto& [function, relation] : exported.left_out) {
    unselect(whole.functions[function], relation);
  }
  const report::RunView run(whole);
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
