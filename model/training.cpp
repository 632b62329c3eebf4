#include "model/training.h"

#include "core/lists.h"
#include "model/features/packing.h"
#include "model/features/words.h"
#include "model/learners/learners.h"
#include "model/learning/folding.h"
#include "model/learning/resources.h"
#include "model/learning/sparse_learner.h"
#include "model/storage/model_json.h"

namespace metarel::model {
namespace {

// These keep a model file below 5 MB.
constexpr std::size_t most_probability_features = 26'000;
constexpr std::size_t most_intent_features = 28'000;
constexpr std::size_t most_text_features = 24'000;
constexpr std::size_t most_law_features = 2'000;

/// The share of a name's and comment's features that must be known for an opinion on them.
constexpr double least_text_coverage = 0.33;

/// The opinions behind findings raise fewer false suspects with libsvm, so they keep it for as long
/// as its matrices fit in 4 GB.
bool outgrows_libsvm(const Dataset& dataset) { return dataset.examples.size() > 12'000; }

Panel train_panel(std::string_view opinion, const Dataset& dataset, const Recipe& recipe,
                  bool is_sparse, std::size_t most_features, LearningOptions options) {
  if (dataset.tasks.empty()) {
    return {};
  }
  if (options.progress) {
    options.progress = [opinion, tell = options.progress](std::string_view stage, std::size_t done,
                                                          std::size_t total) {
      tell(std::string(stage) + " for " + std::string(opinion), done, total);
    };
  }
  if (is_sparse) {
    return learn_sparsely(dataset, dataset.all_rows(), recipe, most_features, options);
  }
  check_memory(dataset.examples.size(), recipe, options);
  const Learner learner(dataset, method_of(options.learner), recipe, options.graph,
                        options.progress);
  const Learnt learnt = learner.learn(dataset.all_rows(), options.seed, options.progress);
  return fold_into_weights(dataset, recipe, options.graph, learnt, learner.presence().keys,
                           most_features);
}

/// A generated function's name says nothing, so its group stands beside it.
std::string shown_name(const Example& example) {
  const std::string& name = example.subject.function;
  return words_of(name).empty() && !example.group.empty() ? name + " (" + example.group + ")"
                                                          : name;
}

Neighbours neighbours_of(const Dataset& dataset, const ModelData& model) {
  Rows originals = dataset.all_rows();
  std::erase_if(originals, [&](std::uint32_t row) { return !is_original(*dataset.examples[row]); });
  std::vector<Neighbours::Entry> entries(originals.size());
  for_each_index(entries.size(), [&](std::size_t index) {
    const Example& example = *dataset.examples[originals[index]];
    const Subject subject = unpacked(example);
    SubjectFeatures features(subject, model.graph);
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
  LearningOptions learning = options.learning;
  const Dataset dataset =
      probability_dataset(examples, learning.relation_order, is_semi_supervised(learning.learner));
  const std::optional<Recipe> sparse = sparse_recipe_for(dataset, learning);
  const Dataset intents = intent_dataset(examples, learning.relation_order);
  const Dataset texts = text_dataset(examples, learning.relation_order);

  ModelData model{.format = learning.learner == LearnerKind::svm ? svm_model_format : model_format,
                  .learner = learning.learner,
                  .kernel = learning.kernel,
                  .graph = learning.graph,
                  .graph_version = options.graph_version,
                  .corpus_hash = options.corpus_hash,
                  .rows = dataset.examples.size()};
  with_threads(learning, [&] {
    model.probability = train_panel(
        "probability", dataset, sparse.value_or(probability_recipe(learning.kernel)),
        sparse.has_value(), sparse ? most_sparse_features : most_probability_features, learning);
    // The weights of the clues were fitted to the opinions of SVMs.
    learning.learner = LearnerKind::svm;
    model.intent = train_panel("intent", intents, intent_recipe(), outgrows_libsvm(intents),
                               most_intent_features, learning);
    model.text = train_panel("text", texts, text_recipe(), outgrows_libsvm(texts),
                             most_text_features, learning);
    model.laws =
        train_panel("laws", law_dataset(examples), law_recipe(), true, most_law_features, learning);
    model.neighbours = neighbours_of(dataset, model);
  });
  model.text.least_coverage = least_text_coverage;
  model.checksum = checksum_of(model);
  std::vector<std::string> relations = model.probability.relations;
  append(relations, model.laws.relations);
  return {Model(std::make_shared<const ModelData>(std::move(model))), std::move(relations),
          dataset.warnings};
}

} // namespace metarel::model
