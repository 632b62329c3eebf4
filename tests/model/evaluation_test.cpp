#include "model/evaluation.h"
#include "model/learning/calibration.h"
#include "model/learning/folds.h"
#include "tests/model/refusal.h"
#include "tests/model/toy_corpus.h"

#include <gmock/gmock.h>

#include <random>

namespace metarel::model {
namespace {

using namespace metarel::testing;
using ::testing::Contains;
using ::testing::HasSubstr;

TEST(Metrics, MatchAWorkedExample) {
  const std::vector<Scored> rows = {
      {0.9, true}, {0.7, false}, {0.7, true}, {0.2, true}, {0.1, false}};
  EXPECT_DOUBLE_EQ(area_under_roc(rows).value(), 4.5 / 6);
  RelationScore score;
  describe_probabilities(rows, score);
  EXPECT_DOUBLE_EQ(score.precision, 2.0 / 3);
  EXPECT_DOUBLE_EQ(score.recall, 2.0 / 3);
  EXPECT_DOUBLE_EQ(score.balanced_accuracy, 7.0 / 12);
  EXPECT_NEAR(score.brier, (0.01 + 0.49 + 0.09 + 0.64 + 0.01) / 5, 1e-12);
  EXPECT_NEAR(score.calibration_error, (0.1 + 0.4 + 0.8 + 0.1) / 5, 1e-12);
  EXPECT_EQ(score.roc.size(), 5);
  EXPECT_FALSE(area_under_roc({{0.3, true}}));
}

TEST(Calibration, RecoversTheLogOddsThatMadeTheLabels) {
  std::mt19937_64 random(1);
  std::vector<Scored> rows;
  for (int count = 0; count < 20'000; ++count) {
    const double decision = std::uniform_real_distribution(-1.0, 1.0)(random);
    rows.push_back(
        {decision, std::bernoulli_distribution(probability_from((5 * decision) - 1))(random)});
  }
  EXPECT_NEAR(calibrate(rows).slope, 5, 0.3);
  EXPECT_NEAR(calibrate(rows).offset, -1, 0.1);
  for (Scored& row : rows) {
    row.holds = !row.holds;
  }
  EXPECT_GT(calibrate(rows).slope, 0);
}

TEST(Folds, TestEachRowOnceAndSpreadTheClassesEvenly) {
  const std::vector<Example> examples = toy_corpus(80);
  const Dataset dataset = probability_dataset(examples, {});
  Rows tested;
  for (const Fold& fold : make_folds(dataset, dataset.all_rows(), 10, 7)) {
    EXPECT_EQ(fold.training.size() + fold.test.size(), examples.size());
    EXPECT_NEAR(static_cast<double>(dataset.tasks[0].count(Label::holds, fold.test)), 4, 1);
    tested.insert(tested.end(), fold.test.begin(), fold.test.end());
  }
  std::ranges::sort(tested);
  EXPECT_EQ(tested, dataset.all_rows());
}

TEST(Folds, KeepTargetsVariantsAndGroupsTogether) {
  std::vector<Example> examples = toy_corpus(12);
  examples[1].subject.function = examples[0].subject.function;
  examples[2].variant_of = examples[0].subject.function;
  examples[2].group = examples[3].group = "norms";
  const Dataset dataset = probability_dataset(examples, {});
  const std::vector<Fold> folds = make_folds(dataset, dataset.all_rows(), 10, 0);
  EXPECT_EQ(folds.size(), 9);
  EXPECT_THAT(folds, Contains(::testing::Field(&Fold::test, Rows{0, 1, 2, 3})));
}

TEST(CrossValidation, ScoresALearnableCorpusFarAboveItsBaseline) {
  const Evaluation evaluation = cross_validate(toy_corpus(100), {.repeats = 2});
  EXPECT_GT(evaluation.mean_auc, 0.98);
  EXPECT_NEAR(evaluation.mean_baseline_auc, 0.5, 0.05);
  EXPECT_EQ(evaluation.folds, 10);
  EXPECT_EQ(evaluation.relations.at(0).positives, 50);
  EXPECT_GT(evaluation.relations.at(0).balanced_accuracy, 0.9);
}

/// Each function has three equal rows, so a fold that divided them would score far above chance.
TEST(CrossValidation, ScoresShuffledLabelsAtChance) {
  std::vector<Example> functions = toy_corpus(120);
  std::mt19937_64 random(3);
  for (const char* relation : {"has.root", "is.odd"}) {
    for (std::size_t index = 1; index < functions.size(); ++index) {
      std::swap(functions[index].labels[relation],
                functions[random() % (index + 1)].labels[relation]);
    }
  }
  std::vector<Example> examples;
  for (const Example& function : functions) {
    examples.insert(examples.end(), 3, function);
  }
  EXPECT_NEAR(cross_validate(examples, {.repeats = 1}).mean_auc, 0.5, 0.1);
}

TEST(CrossValidation, NamesARelationThatHoldsInOneGroupOnly) {
  std::vector<Example> examples = toy_corpus(30);
  for (Example& example : examples) {
    example.labels["rarely.true"] = &example == examples.data();
  }
  const Evaluation evaluation = cross_validate(examples, {.repeats = 1});
  EXPECT_EQ(evaluation.relations.size(), 2);
  EXPECT_THAT(evaluation.warnings, Contains(HasSubstr("rarely.true")));
}

TEST(CrossValidation, RefusesASingleGroup) {
  std::vector<Example> examples = toy_corpus(8);
  for (Example& example : examples) {
    example.group = "all";
  }
  EXPECT_THAT(refusal_of([&] { return cross_validate(examples, {}); }), HasSubstr("one group"));
}

TEST(ScoringAModel, UsesItsPredictionsAndNamesWhatItDoesNotKnow) {
  const Model model = train(toy_corpus(60), {}).model;
  std::vector<Example> examples;
  for (std::uint64_t seed = 100; seed < 140; ++seed) {
    Example& example = examples.emplace_back(toy_example(seed, seed % 2 == 0, seed % 3 == 0));
    example.labels["is.odd"] = seed % 3 != 0;
    example.labels["is.new"] = seed % 5 == 0;
  }
  const Evaluation evaluation = score_model(model, examples, {.repeats = 1});
  ASSERT_EQ(evaluation.relations.size(), 2);
  EXPECT_GT(evaluation.relations[0].auc, 0.95);
  EXPECT_LT(evaluation.relations[1].auc, 0.05);
  EXPECT_THAT(evaluation.warnings, Contains(HasSubstr("is.new")));
}

} // namespace
} // namespace metarel::model
