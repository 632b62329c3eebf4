#include "cli/commands/commands.h"
#include "cli/console/destinations.h"
#include "cli/console/publish.h"
#include "cli/console/streams.h"
#include "cli/corpus/corpus_shards.h"
#include "cli/pipeline/checked_run.h"
#include "cli/pipeline/shards.h"
#include "core/user_text.h"
#include "report/json.h"

#include <fmt/core.h>

#include <fstream>
#include <utility>

namespace metarel::cli {
namespace {

ExitCode merge_corpora(const Session& session) {
  const Arguments& arguments = session.arguments;
  const OutputArguments& outputs = arguments.outputs;
  if (outputs.product.empty() || !outputs.json.empty() || !outputs.html.empty() ||
      !outputs.markdown.empty() || !outputs.sarif.empty() || !outputs.mutation_report.empty()) {
    throw UserError(fmt::format("{} is a folder. To join the shards of `label`, name only the "
                                "corpus with -o DIR. To join reports, name their JSON files.",
                                arguments.inputs.front().string()));
  }
  const std::size_t rows = join_corpus_shards(arguments.inputs, outputs.product, session.catalogue);
  announce(outputs, fmt::format("Wrote {} to {}.", counted(rows, "row"),
                                (outputs.product / "labels.csv").string()));
  return rows == 0 ? ExitCode::nothing_analysed : ExitCode::done;
}

RunResult read_report(const std::filesystem::path& file) {
  // A pipe can be read only once.
  if (std::error_code ignored; is_regular_file(file, ignored)) {
    std::string start(2, ' ');
    std::ifstream(file).read(start.data(), std::ssize(start));
    refuse_utf16(file, start);
  }
  return within_memory(file, [&] { return report::read_json(file); });
}

StoredRun join_reports(const Arguments& arguments) {
  std::optional<StoredRun> whole;
  std::vector<ShardStamp> stamps;
  for (const auto& file : arguments.inputs) {
    RunResult part = read_report(file);
    stamps.push_back({file.string(), std::exchange(part.shard, {}), part.fingerprint});
    if (whole) {
      whole->add_part(part);
    } else {
      part.min_score = arguments.min_score ? arguments.min_score : part.min_score;
      whole.emplace(std::move(part));
    }
  }
  require_one_whole_run(stamps);
  return std::move(*whole);
}

} // namespace

ExitCode run_merge(const Session& session) {
  const Arguments& arguments = session.arguments;
  if (produces_folder(arguments)) {
    return merge_corpora(session);
  }
  StoredRun stored = join_reports(arguments);
  if (!arguments.outputs.baseline.empty()) {
    accept_findings(arguments.outputs.baseline, stored);
  }
  const report::RunView run = stored.view();
  deliver(arguments.outputs.product, [&](const TextSink& sink) { report::write_json(run, sink); });
  write_reports(arguments, run);
  show_results(arguments, run);
  return conclude(run, run.summary.functions > 0);
}

} // namespace metarel::cli
