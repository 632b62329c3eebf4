#include "cli/commands/commands.h"
#include "cli/console/destinations.h"
#include "cli/console/streams.h"
#include "driver/corpus/corpora.h"
#include "report/evaluation.h"
#include "report/terminal/run.h"

#include <unistd.h>

namespace metarel::cli {

ExitCode run_evaluate(const Arguments& arguments, const driver::Session& session) {
  const std::optional<Evaluation> evaluation = driver::evaluate_corpora(session);
  if (!evaluation) {
    report_error("no row of the corpus can be used, so there is nothing to evaluate.");
    return ExitCode::nothing_analysed;
  }
  deliver(arguments.outputs.json, report::evaluation_json(*evaluation));
  if (!arguments.outputs.html.empty()) {
    deliver(arguments.outputs.html, report::evaluation_html(*evaluation));
  }
  if (output_is_free(arguments)) {
    print(report::evaluation_text(*evaluation, report::wants_colour(STDOUT_FILENO)));
  } else {
    session.listener.tell_each(driver::Severity::warning, evaluation->warnings);
  }
  return evaluation->relations.empty() ? ExitCode::nothing_analysed : ExitCode::done;
}

} // namespace metarel::cli
