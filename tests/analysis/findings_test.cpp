#include "report/common/reasons.h"
#include "tests/analysis/examined.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace metarel::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Each as "id when condition".
std::vector<std::string> findings_in(const FunctionResult& result, Finding::Kind kind) {
  std::vector<std::string> findings;
  for (const RelationResult& relation : result.relations) {
    if (relation.finding.kind == kind) {
      EXPECT_TRUE(relation.check.counterexample);
      EXPECT_THAT(relation.finding.evidence, ::testing::Not(IsEmpty()));
      findings.push_back(relation.id + " when " +
                         report::in_words(relation.finding.condition, result));
    }
  }
  return findings;
}

double upper_median(const Array& values) {
  Array x = values;
  std::ranges::sort(x);
  return x[x.size() / 2];
}

TEST(Suspect, NamesTheRegionInWhichAnExpectedRelationBreaks) {
  // With no repair to be found, an upper median may well be meant.
  EXPECT_THAT(
      findings_in(examined({"f", upper_median}, {"negative.negates"}, {.least_confidence = 0.1}),
                  Finding::suspect),
      ElementsAre("negative.negates when n is even"));
  const auto from_zero = +[](const Array& x) { return std::max(0.0, std::ranges::max(x)); };
  EXPECT_THAT(findings_in(examined({"f", from_zero}, {"additive.shifts"}), Finding::suspect),
              ElementsAre("additive.shifts when all values of x are negative"));
}

TEST(Suspect, NeedsNoModelForASymmetryThatEndsAtAThreshold) {
  const auto loses_sign = +[](double x) { return std::cbrt(std::fabs(x) > 8 ? std::fabs(x) : x); };
  EXPECT_THAT(findings_in(examined({"f", loses_sign}), Finding::suspect),
              ElementsAre(HasSubstr("negative.negates when |x| > 8")));
}

TEST(Suspect, IsNotAThresholdByDesign) {
  const auto huber = +[](double x) { return std::fabs(x) <= 1 ? x * x / 2 : std::fabs(x) - 0.5; };
  EXPECT_THAT(findings_in(examined({"f", huber}, {"multiplicative.squares"}), Finding::suspect),
              IsEmpty());
  const auto clamp = +[](double x) { return std::clamp(x, -2.0, 6.0); };
  EXPECT_THAT(findings_in(examined({"f", clamp}), Finding::suspect), IsEmpty());
  const auto whole_part = +[](double x) { return std::trunc(x); };
  EXPECT_THAT(findings_in(examined({"f", whole_part}), Finding::suspect), IsEmpty());
}

TEST(Suspect, IsNotAGuardAgainstDivisionByZero) {
  PlainFunction guarded("f", +[](double x) { return x / (std::fabs(x) + 1e-4); });
  guarded.function.constants = {1e-4};
  EXPECT_THAT(findings_in(examined(std::move(guarded), {"multiplicative.same"}), Finding::suspect),
              IsEmpty());
}

TEST(Suspect, IsNotABreakAtIsolatedPoints) {
  const auto half_up = +[](double x) { return x == 0 ? 1 : x; };
  EXPECT_THAT(findings_in(examined({"f", half_up}, {"negative.negates"}), Finding::suspect),
              IsEmpty());
}

TEST(Fragile, TellsOverflowFromAStableFormula) {
  const auto naive = +[](double a, double b) { return std::sqrt((a * a) + (b * b)); };
  EXPECT_THAT(findings_in(examined({"f", naive}), Finding::fragile),
              Contains(::testing::MatchesRegex("multiplicative.scales when k >= .*e\\+15[345]")));
  const auto stable = +[](double a, double b) { return std::hypot(a, b); };
  EXPECT_THAT(findings_in(examined({"f", stable}), Finding::fragile), IsEmpty());
}

TEST(Fragile, FindsCancellation) {
  const auto one_pass = +[](const Array& x) {
    double sum = 0;
    double squares = 0;
    for (const double element : x) {
      sum += element;
      squares += element * element;
    }
    return squares - (sum * sum / double(x.size()));
  };
  EXPECT_THAT(findings_in(examined({"f", one_pass}), Finding::fragile),
              Contains(::testing::MatchesRegex("additive.same when c >= .*e\\+0[78]")));
}

TEST(Fragile, FindsWhereAFunctionWithNoScalingLawFails) {
  const auto fragile_in = [](double (*body)(double)) {
    return findings_in(examined({"f", body}), Finding::fragile);
  };
  EXPECT_THAT(fragile_in([](double x) { return std::log(1 + std::exp(x)); }),
              ElementsAre(HasSubstr("multiplicative.rises when k >= ")));
  EXPECT_THAT(fragile_in([](double x) { return std::expm1(2 * x) / (std::exp(2 * x) + 1); }),
              ElementsAre("negative.negates when |x| >= 3.6e+02"));
  EXPECT_THAT(fragile_in([](double x) { return std::tanh(x); }), IsEmpty());
  // It overflows only where the right answer does.
  EXPECT_THAT(fragile_in([](double x) { return std::sinh(x); }), IsEmpty());
}

TEST(Implication, HidesTheWeakerOfTwoRelationsThatHeld) {
  const FunctionResult result = examined({"f", upper_median});
  EXPECT_EQ(std::ranges::find(result.relations, "reversal.same", &RelationResult::id)->implied_by,
            "permutative.same");
}

} // namespace
} // namespace metarel::testing
