#include "model/evaluation.h"
#include "model/features/packing.h"
#include "model/learning/sparse_learner.h"
#include "model/storage/model_json.h"
#include "tests/model/refusal.h"
#include "tests/model/toy_corpus.h"

#include <gmock/gmock.h>

namespace metarel::model {
namespace {

using namespace metarel::testing;
using facts::Sight;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::size_t too_little_for_a_gram_matrix = 1'000'000;

Example seen(Example example, Sight sight) {
  example.subject.view.traits = {facts::trait(facts::Trait::sight, sight)};
  return example;
}

/// A third is opaque, and there the fact is right for only seven rows in ten. No row teaches names.
std::vector<Example> large_corpus() {
  std::vector<Example> examples = toy_corpus(fewest_sparse_rows);
  for (std::size_t index = 0; index < examples.size(); ++index) {
    const bool is_opaque = index % 3 == 0;
    examples[index].is_anonymous = true;
    examples[index].labels["is.odd"] ^= is_opaque && index / 12 % 10 < 3;
    examples[index] =
        packed(seen(examples[index], is_opaque ? Sight::unknown_parts : Sight::clear));
  }
  return examples;
}

TEST(LargeCorpus, NeedsNoGramMatrixAndIsCalibratedWhereItIsOpaque) {
  const Model trained =
      train(large_corpus(), {{.memory_limit = too_little_for_a_gram_matrix}}).model;
  const Model model(
      std::make_shared<ModelData>(model_from_json(model_to_json(trained.data(), {}), "")));
  const auto ask = [&](bool is_odd, Sight sight) {
    return model.predict(seen(toy_example(9001, false, is_odd), sight).subject);
  };
  EXPECT_GT(ask(true, Sight::clear).of("is.odd").probability, 0.97);
  EXPECT_LT(ask(false, Sight::clear).of("is.odd").probability, 0.03);
  EXPECT_NEAR(ask(true, Sight::unknown_parts).of("is.odd").probability.value(), 0.7, 0.06);
  EXPECT_NEAR(ask(false, Sight::unknown_parts).of("is.odd").probability.value(), 0.3, 0.06);
  EXPECT_TRUE(ask(true, Sight::unknown_parts).opaque);
  EXPECT_FALSE(ask(true, Sight::clear).opaque);
}

TEST(LargeCorpus, GivesTheSameModelOnAnyNumberOfThreads) {
  const std::vector<Example> examples = large_corpus();
  EXPECT_EQ(train(examples, {{.threads = 1}}).model.fingerprint(),
            train(examples, {{.threads = 2}}).model.fingerprint());
}

TEST(LargeCorpus, IsCrossValidatedWithoutAGramMatrix) {
  const Evaluation scores =
      cross_validate(large_corpus(), {{.memory_limit = too_little_for_a_gram_matrix}, 2});
  EXPECT_GT(scores.mean_auc, 0.9);
  EXPECT_LT(scores.mean_baseline_auc, 0.6);
}

TEST(LargeCorpus, StillNeedsOneForAPublishedKernel) {
  const LearningOptions options{.kernel = kernels::Kernel::graphlet,
                                .memory_limit = too_little_for_a_gram_matrix};
  EXPECT_THAT(refusal_of([&] { return train(large_corpus(), {options}); }), HasSubstr("rows fit"));
}

TEST(AnonymousExamples, TeachProbabilitiesAndLeaveNoName) {
  std::vector<Example> examples = toy_corpus(60);
  for (Example& example : examples) {
    example.is_anonymous = true;
  }
  const Model model = train(examples, {}).model;
  const Prediction prediction = model.predict(examples[0].subject).of("has.root");
  EXPECT_GT(prediction.probability, 0.7);
  EXPECT_FALSE(prediction.text);
  EXPECT_THAT(std::string(model.data().neighbours.blob().bytes()), Not(HasSubstr("euclideanNorm")));
  EXPECT_TRUE(unpack_examples(pack_examples(examples)).empty());
}

} // namespace
} // namespace metarel::model
