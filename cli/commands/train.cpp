#include "cli/commands/commands.h"
#include "cli/console/destinations.h"
#include "cli/console/streams.h"
#include "driver/corpus/corpora.h"
#include "model/features/packing.h"
#include "report/common/wording.h"

#include <fmt/format.h>

namespace metarel::cli {

ExitCode run_train(const Arguments& arguments, const driver::Session& session) {
  const OutputArguments& outputs = arguments.outputs;
  // The built-in model is rebuilt from its sources, and so need not keep them.
  const auto learnt = driver::train_model(session, outputs.product, outputs.examples.empty());
  if (!learnt) {
    report_error("no row of the corpus can be used, so there is nothing to train on.");
    return ExitCode::nothing_analysed;
  }
  if (!outputs.examples.empty()) {
    deliver(outputs.examples, model::pack_examples(learnt->examples));
  }
  // The ids are the catalogue's, and need no escaping.
  deliver(outputs.json,
          fmt::format("{{\"format\": 1, \"kernel\": \"{}\", \"learner\": \"{}\", \"rows\": {}, "
                      "\"relations\": [\"{}\"]}}\n",
                      kernels::name_of(session.request.learning.kernel),
                      name_of(session.request.learning.learner), learnt->examples.size(),
                      fmt::join(learnt->relations, "\", \"")));
  announce(arguments,
           fmt::format("Learnt {} from {}. Use the model with --model {}.",
                       report::counted(learnt->relations.size(), "relation"),
                       report::counted(learnt->examples.size(), "row"), outputs.product.string()));
  return ExitCode::done;
}

} // namespace metarel::cli
