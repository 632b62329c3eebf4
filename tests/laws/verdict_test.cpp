#include "analysis/bench/bench.h"
#include "analysis/domains/survey.h"
#include "engine/judge/shrink.h"
#include "engine/judge/verdict.h"
#include "laws/binding/bind.h"
#include "report/common/reasons.h"
#include "tests/laws/plain_function.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

namespace metarel::engine {
namespace {

using testing::Array;
using testing::PlainFunction;

struct Checked {
  Check check;
  std::optional<Counterexample> example;
};

Checked checked(PlainFunction& subject, std::string_view text, Hash seed = 0) {
  const Law relation =
      laws::bind(laws::parse_relation("own", text, Origin::user), subject.function).front();
  analysis::Bench bench({&subject.function, &subject}, {}, {100'000'000, 600, nullptr, 1000}, seed);
  Trial trial = bench.trial(relation);
  Checked result{bench.check(relation, {240, bench.budget().left()})};
  if (result.check.broken_by) {
    result.example = analysis::record_pair(trial, bench.subjects_of(relation),
                                           shrink(trial, *result.check.broken_by));
  }
  return result;
}

/// The verdict has to be the same for every seed.
void expect_verdict(PlainFunction subject, std::string_view text, Verdict verdict) {
  for (Hash seed = 0; seed < 8; ++seed) {
    EXPECT_EQ(checked(subject, text, seed).check.verdict, verdict)
        << subject.function.name << ": " << text << ", seed " << seed;
  }
}

double mean_of(const Array& x) { return std::reduce(x.begin(), x.end()) / double(x.size()); }

double skewness_of(const Array& x) {
  double second = 0;
  double third = 0;
  for (const double element : x) {
    second += std::pow(element - mean_of(x), 2) / double(x.size());
    third += std::pow(element - mean_of(x), 3) / double(x.size());
  }
  return third / std::pow(second, 1.5);
}

TEST(Verdict, FollowsTheMathematics) {
  expect_verdict({"mean", mean_of}, "f(x + c) == f(x) + c", Verdict::held);
  expect_verdict({"mean", mean_of}, "f(concat(x, x)) == f(x)", Verdict::held);
  expect_verdict({"mean", mean_of}, "f(-x) == f(x)", Verdict::violated);
  expect_verdict({"mean", mean_of}, "f(append(x, v)) >= f(x) when x >= 1", Verdict::violated);
}

TEST(Verdict, TakesNoiseAtSingularInputsForNoViolation) {
  expect_verdict({"skewness", skewness_of}, "f(x + c) == f(x)", Verdict::held);
  expect_verdict({"skewness", skewness_of}, "f(shuffle(x)) == f(x)", Verdict::held);
  expect_verdict({"sine", +[](double x) { return std::sin(x); }}, "f(pi - x) == f(x)",
                 Verdict::held);
}

TEST(Verdict, SeesAGapFarBelowTheResult) {
  expect_verdict({"biased", +[](double x) { return x + 1e-7; }}, "f(-x) == -f(x)",
                 Verdict::violated);
}

TEST(Verdict, BreaksOnNaNFromTheFollowUpAlone) {
  const auto root = +[](double x) { return std::sqrt(x); };
  expect_verdict({"root", root}, "f(-x) == f(x)", Verdict::violated);
  expect_verdict({"root", root}, "f(k * k * x) == k * f(x)", Verdict::held);
}

TEST(Verdict, SeesAnElementThatIsNeverWritten) {
  const auto lazy = +[](const Array& x, Array& out) {
    std::copy_n(x.begin(), std::min<std::size_t>(x.size(), 32), out.begin());
  };
  expect_verdict({"copy", lazy}, "f(-x) == -f(x)", Verdict::violated);
}

TEST(Verdict, IsInconclusiveWithAReason) {
  PlainFunction constant("seven", +[](double) { return 7.0; });
  EXPECT_EQ(checked(constant, "f(-x) == f(x)").check.doubt, Doubt::never_varied);
  PlainFunction nowhere("nowhere", +[](double) { return std::nan(""); });
  const Check check = checked(nowhere, "f(-x) == f(x)").check;
  EXPECT_EQ(check.verdict, Verdict::inconclusive);
  EXPECT_EQ(check.doubt, Doubt::unjudged);
  EXPECT_EQ(check.pairs_judged, 0U);
}

TEST(Verdict, IsInconclusiveWhereOnlyConstantArraysStaySorted) {
  PlainFunction first("first", +[](const Array& x) { return x.front(); });
  first.function.signature.variables[0].domain.order = Order::ascending;
  EXPECT_EQ(checked(first, "f(-x) == -f(x)").check.verdict, Verdict::inconclusive);
  EXPECT_EQ(checked(first, "f(x + c) == f(x) + c").check.verdict, Verdict::held);
}

TEST(Counterexample, IsSmallAndReplays) {
  const auto body = +[](const Array& x) { return x.size() > 20 ? x[0] : mean_of(x); };
  PlainFunction subject("mean", body);
  const std::optional<Counterexample> example = checked(subject, "f(reverse(x)) == f(x)").example;
  ASSERT_TRUE(example);
  for (const RecordedCall& call : example->calls) {
    const std::vector<Number>& x = call.arguments[0].value.elements;
    EXPECT_EQ(x.size(), 21U);
    EXPECT_THAT(x, ::testing::Each(::testing::AnyOf(1, 2)));
    EXPECT_EQ(call.results[0].value.elements[0], body({x.begin(), x.end()}));
  }
  EXPECT_NE(example->left.value, example->right.value);
}

std::vector<std::string> domain_of(PlainFunction subject) {
  Budget budget(100'000'000, 600);
  const std::vector<Condition> domain =
      analysis::survey(subject.function, subject, budget, 0).domain;
  return report::in_words(domain, {subject.function});
}

double require(bool condition, double result) {
  return condition ? result : throw std::domain_error("aborts");
}

TEST(Survey, FindsTheDomainByTrying) {
  using ::testing::ElementsAre;
  EXPECT_THAT(domain_of({"f", +[](double x) { return x; }}), ElementsAre());
  EXPECT_THAT(domain_of({"f", +[](double x) { return require(x >= 0, x); }}),
              ElementsAre("x >= 0"));
  EXPECT_THAT(domain_of({"f", +[](double a, double b) { return require(a <= b, b - a); }}),
              ElementsAre("a <= b"));
  EXPECT_THAT(domain_of({"f", +[](const Array& x) { return x.at(2); }}), ElementsAre("n >= 3"));
  EXPECT_THAT(
      domain_of({"f", +[](const Array& x) { return require(std::ranges::is_sorted(x), x[0]); }}),
      ElementsAre(::testing::HasSubstr("sorted")));
}

TEST(Survey, RefusesAFunctionThatTakesOneItemOnly) {
  PlainFunction subject("f", +[](const Array& x) { return require(x.size() == 1, x[0]); });
  Budget budget(100'000'000, 600);
  const std::optional<Impasse> impasse =
      analysis::survey(subject.function, subject, budget, 0).impasse;
  const Obstacle obstacle = report::obstacle_of({.function = subject.function, .impasse = impasse});
  EXPECT_THAT(obstacle.remedy, ::testing::HasSubstr("No input of several items worked"));
}

} // namespace
} // namespace metarel::engine
