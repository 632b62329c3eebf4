#include "report/common/reasons.h"
#include "report/json/run.h"
#include "tests/report/sample_run.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

namespace metarel::testing {
namespace {

class Reasons : public ::testing::Test {
protected:
  std::string words(const auto& value) { return report::in_words(value, median); }

  ScratchFolder folder;
  RunResult run = sample_run(folder);
  /// Of `x`, its length `n`, and the result.
  FunctionResult& median = run.functions[1];
};

TEST_F(Reasons, ConditionsUseTheFunctionsOwnNames) {
  using enum Condition::Kind;
  EXPECT_EQ(words(Condition{remainder, 1, 4, Extent::fixed(3)}), "n % 4 is 3");
  EXPECT_EQ(words(Condition{magnitude_above, 0, 0.1L}), "|x| > 0.1");
  EXPECT_EQ(words(Condition{has_room, 0, 0, {{{1, 2}}, -1}}), "x has room for 2*n - 1 items");
  EXPECT_EQ(words(Condition{.kind = extreme_draw, .number = 1.26e-9L, .draw = "k"}),
            "k <= 1.3e-09");
  EXPECT_EQ(words(Condition{.kind = end_smallest, .is_last = true}),
            "the last element of x is the smallest");
  median.function.signature.variables[0].name = "{x}";
  median.function.signature.variables[1].implicit = true;
  EXPECT_EQ(words(Condition{even, 1}), "the length of {x} is even");
}

TEST_F(Reasons, EveryKindHasWordsOfItsOwn) {
  std::set<std::string> seen;
  for (int kind = 0; kind <= int(Condition::Kind::isolated_point); ++kind) {
    EXPECT_TRUE(seen.insert(words(Condition{Condition::Kind(kind), 0, 3})).second) << kind;
  }
  for (int kind = 0; kind <= int(Evidence::Kind::threshold); ++kind) {
    EXPECT_TRUE(seen.insert(words(Evidence{Evidence::Kind(kind), 3})).second) << kind;
  }
}

TEST_F(Reasons, AnUndefinedSymbolMayHoldSpaces) {
  EXPECT_EQ(words(Failure{Ending::unresolved, "blend(int, int)"}),
            "reaches blend(int, int), which nothing defines");
}

TEST_F(Reasons, ALengthIsAskedOnlyForAnArgument) {
  median.impasse = {Failure{Ending::out_of_bounds, "strays", "x"}};
  EXPECT_THAT(report::obstacle_of(median).remedy,
              ::testing::EndsWith("x = { length = \"n + 1\" }"));
  median.impasse = {Failure{Ending::out_of_bounds, "reads past the end of x"}};
  EXPECT_THAT(report::obstacle_of(median).remedy, ::testing::EndsWith("x = { range = [0, 1] }"));
}

TEST_F(Reasons, AStoredReportKeepsTheWords) {
  RelationResult& relation = median.relations[1];
  relation.statement = "median(x + c) >= median(x) when n == 2";
  relation.finding.condition = Condition{Condition::Kind::odd, 1};
  relation.check.reason = Unsettled{Doubt::too_slow, 3, 9};
  median.impasse = Impasse{};
  const std::string json = text_of(run, report::write_json);
  const RunResult copy = report::read_json(folder.write("run.json", json));
  const RelationResult& stored = copy.functions[1].relations[1];
  EXPECT_EQ(words(stored.finding.condition), "n is odd");
  EXPECT_EQ(words(stored.check.reason),
            "only 3 of 9 pairs could be judged: the function is too slow for more");
  EXPECT_FALSE(stored.is_equality);
  EXPECT_EQ(copy.functions[1].function.obstacle.cause, "has no valid input");
  EXPECT_EQ(text_of(copy, report::write_json), json);
}

} // namespace
} // namespace metarel::testing
