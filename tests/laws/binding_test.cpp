#include "laws/binding/bind.h"
#include "laws/compose.h"
#include "laws/notation/describe.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace metarel::laws {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;

Variable doubles(std::string name, VariableId length) {
  return {.name = std::move(name), .shape = Shape::array, .rows = Extent::of(length)};
}

Function returning(std::string name, std::vector<Variable> variables) {
  variables.push_back({.name = "return", .direction = Direction::out, .place = Place::result});
  return {.name = std::move(name), .signature = {.variables = std::move(variables)}};
}

Function weighted_mean() {
  return returning("mean", {doubles("x", 2), doubles("w", 2), {.name = "n", .role = Role::length}});
}

std::vector<std::string> statements_for(const Function& function) {
  std::vector<std::string> statements;
  for (const Law& relation : laws::bind(Catalogue(), function)) {
    statements.push_back(statement_of(relation, function));
  }
  return statements;
}

Law stated(std::string_view text, const Function& function) {
  return laws::bind(parse_relation("own", text, Origin::user), function).front();
}

std::string misfit_of(std::string_view text, const Function& function) {
  try {
    return statement_of(stated(text, function), function);
  } catch (const UserError& error) {
    return error.what();
  }
}

TEST(Binding, TargetsTheArraysTogetherAndEachAlone) {
  const std::vector<std::string> statements = statements_for(weighted_mean());
  EXPECT_THAT(statements, IsSupersetOf({"mean(shuffle(x), shuffle(w)) == mean(x, w)",
                                        "mean(k * x, w) == k * mean(x, w)",
                                        "mean(x, k * w) == mean(x, w)", "mean(w, x) == mean(x, w)",
                                        "mean(concat(x, x), concat(w, w)) == mean(x, w)"}));
  EXPECT_THAT(statements, Not(Contains("mean(concat(x, x), w) == mean(x, w)")));
}

TEST(Binding, SwapsGroupsOfCoordinates) {
  const Function distance =
      returning("d", {{.name = "x1"}, {.name = "x2"}, {.name = "y1"}, {.name = "y2"}});
  EXPECT_THAT(statements_for(distance), Contains("d(x2, x1, y2, y1) == d(x1, x2, y1, y2)"));
}

TEST(Binding, LeavesOutWhatTheTypesRuleOut) {
  const auto statements =
      statements_for(returning("g", {{.name = "x", .type = NumberType::uint32}}));
  EXPECT_THAT(statements, Contains("g(x + c) == g(x)"));
  EXPECT_THAT(statements, Not(Contains(::testing::AnyOf(HasSubstr("-x"), HasSubstr("1 / x"),
                                                        HasSubstr("shuffle")))));
}

TEST(Binding, SaysWhyARelationDoesNotFit) {
  const Function scalar = returning("g", {{.name = "angle"}});
  EXPECT_THAT(misfit_of("f(shuffle(x)) == f(x)", scalar), HasSubstr("angle is not an array"));
  EXPECT_THAT(misfit_of("f(x) == f(x) + angel", scalar), HasSubstr("angle"));
  EXPECT_THAT(misfit_of("f(x) == other(x)", scalar), HasSubstr("No function \"other\""));
  EXPECT_THAT(misfit_of("f(append(x, v), w) >= f(x, w)", weighted_mean()),
              HasSubstr("w has the length of x"));
}

TEST(Composition, MakesBothChangesInOneFollowUp) {
  const Function mean = returning("mean", {doubles("x", 1), {.name = "n", .role = Role::length}});
  const Law shifts = stated("f(x + c) == f(x) + c", mean);
  const auto both = compose(shifts, stated("f(k * x) == k * f(x)", mean));
  ASSERT_TRUE(both);
  EXPECT_EQ(statement_of(*both, mean), "mean(k * (x + c)) == k * (mean(x) + c)");
  // A shifted input may lie below 1, where the second relation claims nothing.
  EXPECT_FALSE(compose(shifts, stated("f(1 / x) == 1 / f(x) when x >= 1", mean)));
}

} // namespace
} // namespace metarel::laws
