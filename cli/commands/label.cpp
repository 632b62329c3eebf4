#include "cli/commands/commands.h"
#include "cli/console/destinations.h"
#include "cli/console/publish.h"
#include "cli/console/streams.h"
#include "driver/corpus/labelling.h"
#include "report/common/wording.h"

#include <fmt/core.h>

namespace metarel::cli {

ExitCode run_label(const Arguments& arguments, const driver::Session& session) {
  const std::filesystem::path& folder = arguments.outputs.product;
  driver::Labelling labelling = driver::label_inputs(session, folder);
  const report::RunView run = labelling.analysis.run.view();
  show_input_errors(run.errors);
  if (labelling.is_written) {
    std::string text =
        fmt::format("Labelled {} of {} by running them: {} in {}.", labelling.functions,
                    report::counted(run.functions.size(), "function"),
                    report::counted(labelling.rows, "row"), (folder / "labels.csv").string());
    for (const report::Summary::Cause& cause : run.summary.causes) {
      text += fmt::format("\n  {} left out: {}", cause.functions, cause.cause);
    }
    announce(arguments, text);
  } else if (labelling.analysis.found_functions) {
    report_error("no function could be labelled, so no corpus was written. `metarel check` on the "
                 "same input says why.");
  }
  write_reports(arguments, run);
  if (!run.errors.empty()) {
    return ExitCode::bad_input;
  }
  return labelling.is_written ? ExitCode::done : ExitCode::nothing_analysed;
}

} // namespace metarel::cli
