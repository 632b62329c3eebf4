#include "cli/corpus/corpora.h"

#include "cli/console/streams.h"
#include "cli/corpus/shard_file.h"
#include "cli/corpus/source_corpus.h"
#include "cli/pipeline/selection.h"
#include "facts/view.h"
#include "model/built_in.h"
#include "model/corpus/graph_corpus.h"
#include "model/corpus/label_table.h"
#include "report/progress.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

namespace metarel::cli {
namespace {

std::vector<model::Example> load_corpus(const Session& session,
                                        const std::filesystem::path& folder) {
  const model::LabelTable table = model::read_labels(folder, session.catalogue.ids());
  std::ranges::for_each(table.warnings, warn);
  if (!shard_files(folder).empty()) {
    warn(fmt::format("{} holds the labels of one shard only. `metarel merge` joins the shards.",
                     table.source));
  }
  return model::is_graph_corpus(folder) ? model::read_graph_corpus(folder, table, facts::view_from)
                                        : read_source_corpus(session, folder, table);
}

void keep_wanted(std::vector<model::Example>& examples, std::span<const std::string> globs) {
  std::vector<Function> seen;
  std::erase_if(examples, [&](const model::Example& example) {
    const Function function{.name = example.subject.function, .location = {example.file}};
    if (seen.empty() || seen.back().name != function.name) {
      seen.push_back(function);
    }
    return !is_wanted(function, globs);
  });
  std::ranges::for_each(unmatched_globs(seen, globs), warn);
}

} // namespace

std::vector<model::Example> load_corpora(const Session& session,
                                         std::span<const std::filesystem::path> folders) {
  std::vector<model::Example> examples;
  for (const std::filesystem::path& folder : folders) {
    std::ranges::move(load_corpus(session, folder), std::back_inserter(examples));
  }
  if (session.arguments.learning.with_built_in) {
    std::ranges::move(model::built_in_examples(), std::back_inserter(examples));
  }
  if (!session.arguments.function_globs.empty()) {
    keep_wanted(examples, session.arguments.function_globs);
  }
  return examples;
}

model::LearningOptions learning_options(const Session& session) {
  const Arguments& arguments = session.arguments;
  model::LearningOptions options;
  options.kernel = arguments.learning.kernel;
  options.graph = arguments.graph_kind;
  options.seed = session.seed();
  options.threads = arguments.jobs;
  options.relation_order = session.catalogue.ids();
  options.progress = [progress = std::make_shared<report::Progress>("learning", 0, "steps")](
                         std::string_view stage, std::size_t done, std::size_t total) {
    progress->update(done, total, stage);
  };
  return options;
}

} // namespace metarel::cli
