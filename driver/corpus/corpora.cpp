#include "driver/corpus/corpora.h"

#include "core/transient_path.h"
#include "driver/corpus/shard_file.h"
#include "driver/corpus/source_corpus.h"
#include "driver/session/selection.h"
#include "extractor/graph/build_graph.h"
#include "facts/view.h"
#include "model/built_in.h"
#include "model/corpus/corpus_folder.h"
#include "model/corpus/graph_corpus.h"
#include "model/corpus/label_table.h"
#include "model/evaluation.h"
#include "model/model_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

namespace metarel::driver {
namespace {

std::filesystem::path make_temporary_folder() {
  std::string name = std::filesystem::temp_directory_path() / "metarel-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw UserError(fmt::format("cannot make {}: {}. Set TMPDIR to a folder that you can write to.",
                                name, std::generic_category().message(errno)));
  }
  return name;
}

void keep_wanted(std::vector<model::Example>& examples, const Session& session) {
  const std::vector<std::string>& globs = session.request.function_globs;
  std::vector<Function> seen;
  std::erase_if(examples, [&](const model::Example& example) {
    const Function function{.name = example.subject.function, .location = {example.file}};
    if (seen.empty() || seen.back().name != function.name) {
      seen.push_back(function);
    }
    return !is_wanted(function, globs);
  });
  session.listener.tell_each(Severity::warning, unmatched_globs(seen, globs));
}

std::vector<model::Example> load_corpora(const Session& session,
                                         std::span<const std::filesystem::path> folders) {
  std::vector<model::Example> examples;
  for (const std::filesystem::path& folder : folders) {
    std::ranges::move(load_corpus(session, folder), std::back_inserter(examples));
  }
  for (const std::filesystem::path& folder : session.request.learning.anonymous) {
    for (model::Example& example : load_corpus(session, folder)) {
      examples.emplace_back(std::move(example)).is_anonymous = true;
    }
  }
  if (session.request.learning.with_built_in) {
    std::ranges::move(model::built_in_examples(), std::back_inserter(examples));
  }
  if (!session.request.function_globs.empty()) {
    keep_wanted(examples, session);
  }
  return examples;
}

model::LearningOptions learning_options(const Session& session) {
  const Request& request = session.request;
  model::LearningOptions options;
  options.learner = request.learning.learner;
  options.kernel = request.learning.kernel;
  options.graph = request.learning.graph;
  options.seed = session.seed();
  options.threads = request.jobs;
  options.relation_order = session.catalogue.ids();
  options.progress = [progress = session.listener.begin("learning", "steps")](
                         std::string_view stage, std::size_t done, std::size_t total) {
    progress(done, total, stage);
  };
  return options;
}

} // namespace

std::vector<model::Example> load_corpus(const Session& session,
                                        const std::filesystem::path& folder) {
  const model::LabelTable table = model::read_labels(folder, session.label_ids());
  session.listener.tell_each(Severity::warning, table.warnings);
  if (!shard_files(folder).empty()) {
    session.listener.warn(fmt::format(
        "{} holds the labels of one shard only. `metarel merge` joins the shards.", table.source));
  }
  return model::is_graph_corpus(folder) ? model::read_graph_corpus(folder, table, facts::view_from)
                                        : read_source_corpus(session, folder, table);
}

std::optional<Learnt> train_model(const Session& session, const std::filesystem::path& file,
                                  bool keep_corpora) {
  // It forks, so it comes and goes before any thread starts.
  std::optional<TransientPath> restored;
  std::vector<std::filesystem::path> folders;
  for (const std::filesystem::path& input : session.request.inputs) {
    if (std::error_code ignored; !is_regular_file(input, ignored) || input.extension() == ".csv") {
      folders.push_back(input);
      continue;
    }
    if (!restored) {
      restored.emplace(make_temporary_folder());
    }
    std::ranges::copy(
        model::restore_corpora(input, restored->path() / std::to_string(folders.size())),
        std::back_inserter(folders));
  }
  std::vector<model::Example> examples = load_corpora(session, folders);
  const Hash hash = model::hash_corpora(folders);
  std::vector<model::KeptCorpus> kept;
  if (keep_corpora) {
    std::ranges::transform(folders, std::back_inserter(kept), model::keep_corpus);
  }
  restored.reset();
  if (examples.empty()) {
    return std::nullopt;
  }
  model::Training training =
      model::train(examples, {learning_options(session), extractor::graph_version, hash});
  session.listener.tell_each(Severity::warning, training.warnings);
  model::save_model(file, training.model, kept);
  return Learnt{std::move(examples), std::move(training.relations)};
}

std::optional<Evaluation> evaluate_corpora(const Session& session) {
  const Request& request = session.request;
  const auto trained = request.model ? std::optional(chosen_model(session)) : std::nullopt;
  const std::vector<model::Example> examples = load_corpora(session, request.inputs);
  if (examples.empty()) {
    return std::nullopt;
  }
  const model::EvaluationOptions options{learning_options(session), request.learning.folds,
                                         request.learning.repeats};
  return trained ? model::score_model(*trained, examples, options)
                 : model::cross_validate(examples, options);
}

} // namespace metarel::driver
