#include "cli/commands/commands.h"
#include "cli/console/destinations.h"
#include "cli/console/streams.h"
#include "cli/corpus/corpora.h"
#include "model/evaluation.h"
#include "report/evaluation.h"
#include "report/terminal.h"

#include <unistd.h>

#include <algorithm>

namespace metarel::cli {
namespace {

Evaluation evaluate(const Session& session, const std::optional<model::Model>& trained,
                    std::span<const model::Example> examples) {
  const LearningArguments& learning = session.arguments.learning;
  const model::EvaluationOptions options{learning_options(session), learning.folds,
                                         learning.repeats};
  return trained ? model::score_model(*trained, examples, options)
                 : model::cross_validate(examples, options);
}

} // namespace

ExitCode run_evaluate(const Session& session) {
  const Arguments& arguments = session.arguments;
  const auto trained = arguments.model ? std::optional(chosen_model(session)) : std::nullopt;
  const std::vector<model::Example> examples = load_corpora(session, arguments.inputs);
  if (examples.empty()) {
    report_error("no row of the corpus can be used, so there is nothing to evaluate.");
    return ExitCode::nothing_analysed;
  }
  const Evaluation evaluation = evaluate(session, trained, examples);

  deliver(arguments.outputs.json, report::evaluation_json(evaluation));
  if (!arguments.outputs.html.empty()) {
    deliver(arguments.outputs.html, report::evaluation_html(evaluation));
  }
  if (output_is_free(arguments.outputs)) {
    print(report::evaluation_text(evaluation, report::wants_colour(STDOUT_FILENO)));
  } else {
    std::ranges::for_each(evaluation.warnings, warn);
  }
  return evaluation.relations.empty() ? ExitCode::nothing_analysed : ExitCode::done;
}

} // namespace metarel::cli
