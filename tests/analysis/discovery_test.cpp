#include "tests/analysis/examined.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

namespace metarel::testing {
namespace {

std::vector<std::string> discovered_for(std::string name, double (*body)(double)) {
  std::vector<std::string> statements;
  for (const RelationResult& relation :
       examined({std::move(name), body}, {}, {.discover = true}).relations) {
    if (relation.origin == Origin::discovered) {
      statements.push_back(relation.statement);
    }
  }
  return statements;
}

TEST(Discovery, FindsThePeriodTheMirrorAndTheQuadraticFormOfASine) {
  EXPECT_THAT(discovered_for("sin", [](double x) { return std::sin(x); }),
              ::testing::IsSupersetOf({"sin(pi - x) == sin(x)", "sin(x + 2*pi) == sin(x)",
                                       "sin(x + pi/2) * sin(x + pi/2) == -sin(x) * sin(x) + 1"}));
}

TEST(Discovery, SnapsToWellKnownConstants) {
  EXPECT_THAT(discovered_for("exp", [](double x) { return std::exp(x); }),
              ::testing::Contains("exp(x + 1) == e*exp(x)"));
  EXPECT_THAT(discovered_for("log", [](double x) { return std::log(x); }),
              ::testing::Contains("log(2*x) == log(x) + log(2)"));
}

TEST(Discovery, DropsWhatTheCatalogueImplies) {
  EXPECT_THAT(discovered_for("triple", [](double x) { return 3 * x; }), ::testing::IsEmpty());
}

TEST(Discovery, DropsAFitThatFreshInputsBreak) {
  const auto clipped = [](double x) { return std::fabs(x) < 50 ? std::sin(x) : x; };
  EXPECT_THAT(discovered_for("clipped", clipped), ::testing::IsEmpty());
}

} // namespace
} // namespace metarel::testing
