#include "cli/commands/commands.h"
#include "cli/console/destinations.h"
#include "cli/console/publish.h"
#include "cli/console/streams.h"
#include "driver/corpus/corpus_shards.h"
#include "driver/pipeline/analyse.h"
#include "report/common/wording.h"
#include "report/json/run.h"

#include <fmt/core.h>

namespace metarel::cli {
namespace {

ExitCode merge_corpora(const Arguments& arguments, const driver::Session& session) {
  const OutputArguments& outputs = arguments.outputs;
  if (outputs.product.empty() || !outputs.json.empty() || !outputs.html.empty() ||
      !outputs.markdown.empty() || !outputs.sarif.empty() || !outputs.mutation_report.empty()) {
    throw UserError(fmt::format("{} is a folder. To join the shards of `label`, name only the "
                                "corpus with -o DIR. To join reports, name their JSON files.",
                                session.request.inputs.front().string()));
  }
  const std::size_t rows =
      driver::join_corpus_shards(session.request.inputs, outputs.product, session);
  announce(arguments, fmt::format("Wrote {} to {}.", report::counted(rows, "row"),
                                  (outputs.product / "labels.csv").string()));
  return rows == 0 ? ExitCode::nothing_analysed : ExitCode::done;
}

} // namespace

ExitCode run_merge(const Arguments& arguments, const driver::Session& session) {
  if (produces_folder(arguments)) {
    return merge_corpora(arguments, session);
  }
  driver::StoredRun stored = driver::merge_reports(session);
  const report::RunView run = stored.view();
  deliver(arguments.outputs.product, [&](const TextSink& sink) { report::write_json(run, sink); });
  write_reports(arguments, run);
  show_results(arguments, run);
  return conclude(run, run.summary.functions > 0);
}

} // namespace metarel::cli
