#include "model/features/words.h"
#include "model/learners/learners.h"
#include "model/learning/learner.h"
#include "model/training.h"
#include "tests/model/refusal.h"
#include "tests/model/toy_corpus.h"

#include <gmock/gmock.h>

namespace metarel::model {
namespace {

using namespace metarel::testing;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

Model toy_model() { return train(toy_corpus(120), {}).model; }

TEST(Training, LearnsFromStructureAndFromFacts) {
  const Model model = toy_model();
  for (std::uint64_t seed = 1000; seed < 1020; ++seed) {
    const Example example = toy_example(seed, seed % 2 == 0, seed % 3 == 0);
    for (const auto& [relation, holds] : example.labels) {
      EXPECT_NEAR(model.predict(example.subject).of(relation).probability.value(), holds ? 1 : 0,
                  0.3);
    }
  }
}

TEST(Training, FoldsIntoWeightsThatAnswerAsTheSvmsDo) {
  const std::vector<Example> examples = toy_corpus(60);
  const Dataset dataset = probability_dataset(examples, {});
  for (const std::string& name : kernels::kernel_names()) {
    const kernels::Kernel kernel = kernels::kernel_named(name).value();
    const Learner learner(dataset, method_of(LearnerKind::svm), probability_recipe(kernel),
                          GraphKind::both);
    const Learnt learnt = learner.learn(dataset.all_rows(), 0);
    const Model model = train(examples, {{.kernel = kernel}}).model;
    for (const std::uint32_t row : dataset.all_rows()) {
      EXPECT_NEAR(model.predict(examples[row].subject).of("has.root").probability.value(),
                  learner.predict(learnt, row).front().value(), 0.01)
          << name;
    }
  }
}

TEST(Training, GivesTheSameModelOnAnyNumberOfThreads) {
  const std::vector<Example> examples = toy_corpus(60);
  EXPECT_EQ(train(examples, {{.threads = 1}}).model.fingerprint(),
            train(examples, {{.threads = 2}}).model.fingerprint());
  EXPECT_NE(train(examples, {}).model.fingerprint(), toy_model().fingerprint());
}

TEST(Training, NamesARelationWithOneClassAndLeavesItOut) {
  std::vector<Example> examples = toy_corpus(20);
  for (Example& example : examples) {
    example.labels["always.true"] = true;
  }
  const Training training = train(examples, {});
  EXPECT_THAT(training.relations, ElementsAre("has.root", "is.odd"));
  EXPECT_THAT(training.warnings,
              ElementsAre(AllOf(HasSubstr("always.true"), HasSubstr("one class"))));
  EXPECT_FALSE(training.model.predict(examples[0].subject).of("always.true").probability);
}

TEST(Training, RefusesACorpusWithNothingToLearn) {
  EXPECT_THAT(refusal_of([] { return train({}, {}); }), HasSubstr("no labels"));
  EXPECT_THAT(refusal_of([] { return train(toy_corpus(1), {}); }), HasSubstr("has.root"));
}

TEST(Training, LearnsFromOneRowOfEachClass) {
  const std::vector<Example> examples = toy_corpus(2);
  const Model model = train(examples, {}).model;
  EXPECT_GT(model.predict(examples[0].subject).of("has.root").probability, 0.5);
  EXPECT_LT(model.predict(examples[1].subject).of("has.root").probability, 0.5);
}

TEST(Training, SaysHowManyRowsFitInMemory) {
  EXPECT_THAT(refusal_of([] { return train(toy_corpus(400), {{.memory_limit = 1'000'000}}); }),
              AllOf(HasSubstr("400 rows"), HasSubstr("1 MB can be used"), HasSubstr("rows fit")));
}

TEST(Intent, OutlastsAFaultThatDestroysTheFacts) {
  // Here roots are meant to be odd, and a fault takes that fact from the output.
  std::vector<Example> examples;
  for (std::uint64_t seed = 0; seed < 80; ++seed) {
    examples.push_back(toy_example(seed, seed % 2 == 0, seed % 2 == 0));
    if (seed % 4 == 0) {
      Example variant = toy_example(seed, true, false);
      variant.file = "variants.c";
      variant.variant_of = variant.subject.function;
      examples.push_back(variant);
    }
  }
  const Model model = train(examples, {}).model;
  const Prediction faulty = model.predict(toy_example(500, true, false).subject).of("is.odd");
  EXPECT_LT(faulty.probability.value(), 0.3);
  EXPECT_GT(faulty.intent.value(), 0.7);
  EXPECT_LT(model.predict(toy_example(500, false, false).subject).of("is.odd").intent.value(), 0.3);
}

TEST(Intent, IsAbsentWithoutVariants) {
  EXPECT_FALSE(toy_model().predict(toy_example(500, true, true).subject).of("is.odd").intent);
}

TEST(Text, FollowsTheNameAndStaysOutOfTheProbability) {
  const Model model = toy_model();
  const auto named = [&](const std::string& name, const std::string& comment = "") {
    Subject subject = toy_example(500, false, true).subject;
    subject.function = name;
    subject.comment = comment;
    return model.predict(subject).of("has.root");
  };
  EXPECT_GT(named("geo::euclidean_norm<float>").text.value(), 0.8);
  EXPECT_LT(named("RunningTotal").text.value(), 0.2);
  EXPECT_GT(named("f", "Returns the Euclidean norm.").text.value(), 0.5);
  EXPECT_FALSE(named("quux_frobnicate").text);
  EXPECT_EQ(named("euclidean_norm").probability, named("f", "A running total.").probability);
}

TEST(Text, SplitsNamesInEveryStyle) {
  EXPECT_THAT(words_of("arm_RMSError_f32"), ElementsAre("arm", "rms", "error"));
  EXPECT_THAT(words_of("besselJ1_log2"), ElementsAre("bessel", "j1", "log", "log2"));
  EXPECT_THAT(words_of("in [-pi, pi], x - 1 or a-1"), ElementsAre("minus", "pi", "pi"));
  EXPECT_THAT(words_of("Computes the meanValue, größer"), ElementsAre("mean", "value", "gr", "er"));
}

TEST(Explanation, NamesTheLineTheFactAndTheNeighboursThatDecide) {
  const auto explanations = toy_model().explain(toy_example(8, true, true).subject, [](Fact fact) {
    return std::string(fact == odd_fact ? "is odd" : "other");
  });
  const Explanation& root = explanations.at("has.root");
  EXPECT_EQ(root.lines.at(0).line, telling_line);
  EXPECT_GT(root.lines.at(0).weight, 0);
  EXPECT_EQ(root.neighbours.at(0), (Explanation::Neighbour{"euclideanNorm8", 1, true}));
  EXPECT_LT(root.neighbours.at(2).similarity, 1);
  EXPECT_EQ(explanations.at("is.odd").facts.at(0).text, "is odd");
}

TEST(Prediction, SaysWhenASubjectIsUnlikeAllTraining) {
  const Model model = toy_model();
  Subject subject = toy_example(3, false, false).subject;
  EXPECT_FALSE(model.predict(subject).unfamiliar);
  for (Node& node : subject.view.nodes) {
    node.operation = Operation::bit_xor;
  }
  EXPECT_TRUE(model.predict(subject).unfamiliar);
}

TEST(Prediction, IsAbsentFromAnEmptyModel) {
  EXPECT_TRUE(Model().empty());
  EXPECT_TRUE(Model().predict(toy_example(0, true, true).subject).relations.empty());
}

} // namespace
} // namespace metarel::model
