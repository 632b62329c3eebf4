#include "report/gtest/export.h"

#include "relations/bind.h"
#include "relations/describe.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace metarel {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// `double NAME(double x)`, with every built-in relation as held.
FunctionResult scalar_function(const std::string& name) {
  FunctionResult result;
  Function& function = result.function;
  function.name = function.symbol = name;
  function.location.file = "code.c";
  function.signature.variables = {{.name = "x"}, {.name = "return", .direction = Direction::out}};
  function.signature.parameters = {{Binding::Kind::number, "x", "double", 8}};
  function.signature.result = {Binding::Kind::number, "return", "double", 8, 0, 1};
  for (const BoundRelation& bound : relations::bind(relations::Catalogue(), function)) {
    result.relations.push_back({.id = bound.id,
                                .statement = relations::statement_of(bound, function),
                                .verdict = Verdict::held,
                                .bound = bound});
  }
  return result;
}

ExportedTests export_of(std::vector<FunctionResult> functions, const ExportOptions& options = {}) {
  return export_tests({.functions = std::move(functions)}, options);
}

TEST(Export, LeavesOutWhatIsImpliedViolatedOrUnfit) {
  FunctionResult result = scalar_function("ramp");
  result.relations[0].implied_by = "another";
  result.relations[1].verdict = Verdict::violated;
  result.relations[2].bound.reset();
  const ExportedTests exported = export_of({result});
  EXPECT_EQ(exported.tests, result.relations.size() - 3);
  EXPECT_THAT(exported.text, Not(HasSubstr(result.relations[0].statement)));
  EXPECT_THAT(exported.text, HasSubstr("// " + result.relations[3].statement));
}

TEST(Export, MinimalKeepsTheSelectedRelationsAndOnlyTheSupportThatTheyUse) {
  FunctionResult result = scalar_function("ramp");
  std::ranges::find(result.relations, "negative.same", &RelationResult::id)->selected = true;
  const ExportedTests exported = export_of({result}, {.minimal = true});
  EXPECT_EQ(exported.tests, 1U);
  EXPECT_THAT(exported.text, HasSubstr("TEST(ramp, NegativeSame)"));
  EXPECT_THAT(exported.text, Not(HasSubstr("positive_shift")));
  EXPECT_THAT(exported.text, Not(HasSubstr("//@")));
  EXPECT_THAT(export_of({result}).text, HasSubstr("positive_shift"));
}

TEST(Export, UsersTextStaysText) {
  FunctionResult result = scalar_function("größe");
  result.function.location.file = "a\n#error b\\";
  result.relations[0].statement = "\"); int injected;\n?\?/";
  const std::string text = export_of({result}).text;
  EXPECT_THAT(text, Not(HasSubstr("\n#error")));
  EXPECT_THAT(text, Not(HasSubstr("\\\n")));
  EXPECT_THAT(text, Not(HasSubstr("?\?/\n")));
  EXPECT_THAT(text, HasSubstr(R"("\"); int injected;\012?\?/")"));
  EXPECT_THAT(text, HasSubstr("TEST(gru00f6u00dfe, "));
}

TEST(Export, SaysWhatItCannotCallAndWritesTheRest) {
  FunctionResult half = scalar_function("halve");
  half.function.signature.variables[0].type = NumberType::float16;
  const ExportedTests exported = export_of({half, scalar_function("ramp")});
  EXPECT_EQ(exported.functions, 1U);
  EXPECT_THAT(exported.notes, ElementsAre(HasSubstr("halve has no tests, as standard C++ has no")));
}

TEST(Export, WarnsOfOneSymbolInTwoFiles) {
  FunctionResult twin = scalar_function("ramp");
  twin.function.location.file = "other.c";
  const ExportedTests exported = export_of({scalar_function("ramp"), twin});
  EXPECT_THAT(exported.notes, ElementsAre(HasSubstr("Both code.c and other.c define ramp")));
  EXPECT_THAT(exported.text, HasSubstr("TEST(ramp, NegativeSame_2)"));
}

} // namespace
} // namespace metarel
