#include "model/training.h"

#include "model/features/words.h"
#include "model/learning/folding.h"
#include "model/learning/resources.h"
#include "model/storage/model_json.h"

namespace metarel::model {
namespace {

// These keep a model file below 5 MB.
constexpr std::size_t most_probability_features = 26'000;
constexpr std::size_t most_intent_features = 28'000;
constexpr std::size_t most_text_features = 24'000;

/// The share of a name's and comment's features that must be known for an opinion on them.
constexpr double least_text_coverage = 0.33;

Panel train_panel(std::string_view opinion, const Dataset& dataset, const Recipe& recipe,
                  std::size_t most_features, const LearningOptions& options) {
  if (dataset.tasks.empty()) {
    return {};
  }
  const Progress progress = [&](std::string_view stage, std::size_t done, std::size_t total) {
    if (options.progress) {
      options.progress(std::string(stage) + " for " + std::string(opinion), done, total);
    }
  };
  const Learnt learnt = Learner(dataset, recipe, options.graph, progress)
                            .learn(dataset.all_rows(), options.seed, progress);
  return fold_into_weights(dataset, recipe, options.graph, learnt, most_features);
}

/// A generated function's name says nothing, so its group stands beside it.
std::string shown_name(const Example& example) {
  const std::string& name = example.subject.function;
  return words_of(name).empty() && !example.group.empty() ? name + " (" + example.group + ")"
                                                          : name;
}

Neighbours neighbours_of(const Dataset& dataset, const ModelData& model) {
  Rows originals = dataset.all_rows();
  std::erase_if(originals,
                [&](std::uint32_t row) { return !dataset.examples[row]->variant_of.empty(); });
  std::vector<Neighbours::Entry> entries(originals.size());
  for_each_index(entries.size(), [&](std::size_t index) {
    const Example& example = *dataset.examples[originals[index]];
    SubjectFeatures features(example.subject, model.graph);
    entries[index] = {shown_name(example), model.probability.sketch(features)};
    for (const Task& task : dataset.tasks) {
      const Label label = task.labels[originals[index]];
      entries[index].labels.push_back(
          label == Label::unknown ? std::nullopt : std::optional(label == Label::holds));
    }
  });
  return Neighbours(entries);
}

} // namespace

Training train(std::span<const Example> examples, const TrainingOptions& options) {
  const LearningOptions& learning = options.learning;
  const Dataset dataset = probability_dataset(examples, learning.relation_order);
  const Recipe recipe = probability_recipe(learning.kernel);
  const Dataset intents = intent_dataset(examples, learning.relation_order);
  check_memory(dataset.examples.size(), recipe, learning);
  check_memory(intents.examples.size(), intent_recipe(), learning);

  ModelData model{.kernel = learning.kernel,
                  .graph = learning.graph,
                  .graph_version = options.graph_version,
                  .corpus_hash = options.corpus_hash,
                  .rows = dataset.examples.size()};
  with_threads(learning, [&] {
    model.probability =
        train_panel("probability", dataset, recipe, most_probability_features, learning);
    model.intent = train_panel("intent", intents, intent_recipe(), most_intent_features, learning);
    model.text = train_panel("text", text_dataset(examples, learning.relation_order), text_recipe(),
                             most_text_features, learning);
    model.neighbours = neighbours_of(dataset, model);
  });
  model.text.least_coverage = least_text_coverage;
  model.checksum = checksum_of(model);
  std::vector<std::string> relations = model.probability.relations;
  return {Model(std::make_shared<const ModelData>(std::move(model))), std::move(relations),
          dataset.warnings};
}

} // namespace metarel::model
