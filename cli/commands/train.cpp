#include "cli/commands/commands.h"
#include "cli/console/destinations.h"
#include "cli/console/streams.h"
#include "cli/corpus/corpora.h"
#include "cli/storage/temporary_folder.h"
#include "extractor/graph/build_graph.h"
#include "model/corpus/corpus_folder.h"
#include "model/example_pack.h"
#include "model/model_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace metarel::cli {
namespace {

namespace fs = std::filesystem;

struct TrainingInput {
  std::vector<model::Example> examples;
  std::vector<model::KeptCorpus> kept;
  Hash hash = 0;
};

/// An input that is a model stands for the corpora that it keeps.
TrainingInput read_training_input(const Session& session) {
  std::optional<TemporaryFolder> restored;
  std::vector<fs::path> folders;
  for (const fs::path& input : session.arguments.inputs) {
    std::error_code ignored;
    if (!fs::is_regular_file(input, ignored) || input.extension() == ".csv") {
      folders.push_back(input);
      continue;
    }
    if (!restored) {
      restored.emplace();
    }
    std::ranges::copy(
        model::restore_corpora(input, restored->path() / std::to_string(folders.size())),
        std::back_inserter(folders));
  }
  TrainingInput input{load_corpora(session, folders), {}, model::hash_corpora(folders)};
  // The built-in model is rebuilt from its sources, and so need not keep them.
  if (session.arguments.outputs.examples.empty()) {
    std::ranges::transform(folders, std::back_inserter(input.kept), model::keep_corpus);
  }
  return input;
}

} // namespace

ExitCode run_train(const Session& session) {
  const OutputArguments& outputs = session.arguments.outputs;
  const TrainingInput input = read_training_input(session);
  if (input.examples.empty()) {
    report_error("no row of the corpus can be used, so there is nothing to train on.");
    return ExitCode::nothing_analysed;
  }
  const model::Training training = model::train(
      input.examples, {learning_options(session), extractor::graph_version, input.hash});
  std::ranges::for_each(training.warnings, warn);
  model::save_model(outputs.product, training.model, input.kept);
  if (!outputs.examples.empty()) {
    deliver(outputs.examples, model::pack_examples(input.examples));
  }
  // The ids are the catalogue's, and need no escaping.
  deliver(
      outputs.json,
      fmt::format("{{\"format\": 1, \"kernel\": \"{}\", \"rows\": {}, \"relations\": [\"{}\"]}}\n",
                  kernels::name_of(session.arguments.learning.kernel), input.examples.size(),
                  fmt::join(training.relations, "\", \"")));
  announce(outputs, fmt::format("Learnt {} from {}. Use the model with --model {}.",
                                counted(training.relations.size(), "relation"),
                                counted(input.examples.size(), "row"), outputs.product.string()));
  return ExitCode::done;
}

} // namespace metarel::cli
