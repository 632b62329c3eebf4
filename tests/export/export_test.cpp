#include "export/export.h"

#include "analysis/examine.h"
#include "export/rehearsal/rehearsal.h"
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
                                .on = {"x"},
                                .of = "return",
                                .statement = relations::statement_of(bound, function),
                                .verdict = Verdict::held,
                                .bound = bound});
  }
  return result;
}

ExportedTests export_of(std::vector<FunctionResult> functions, const ExportOptions& options = {}) {
  return export_tests({.functions = std::move(functions)}, options);
}

RelationResult& relation_named(FunctionResult& result, std::string_view id) {
  return *std::ranges::find(result.relations, id, &RelationResult::id);
}

/// Returns its input, and beyond 500 does what `there` says.
class Ramp : public Callable {
public:
  explicit Ramp(void (*there)(Outcome&)) : there_(there) {}

  void call(const Values& arguments, const CallOptions& /*options*/, Outcome& outcome) override {
    outcome = {.values = {arguments[0], arguments[0]}};
    if (arguments[0].elements[0] > 500) {
      there_(outcome);
    }
  }

private:
  void (*there_)(Outcome&);
};

FunctionResult rehearsed(FunctionResult result, void (*there)(Outcome&)) {
  Ramp ramp(there);
  gtest::rehearse_tests(result, ramp, {}, 0);
  return result;
}

void jump(Outcome& outcome) { outcome.values[1].elements[0] += 1; }

TEST(Export, ItListsTheRelationsThatCouldGetNoTest) {
  FunctionResult half = scalar_function("half");
  half.function.signature.variables[0].type = NumberType::float16;
  half.relations.resize(2);
  half.relations[0].verdict = Verdict::violated;
  EXPECT_THAT(export_of({scalar_function("whole"), half}).left_out,
              ElementsAre(::testing::Pair(1U, 1U)));
}

TEST(Rehearsal, ARelationThatHeldByLuckGivesWayToOneThatItImplies) {
  FunctionResult result = scalar_function("ramp");
  relation_named(result, "additive.rises").implied_by = "additive.shifts";
  const std::string sound = export_of({rehearsed(result, [](Outcome&) {})}).text;
  EXPECT_THAT(sound, HasSubstr("AdditiveShifts"));
  EXPECT_THAT(sound, Not(HasSubstr("AdditiveRises")));

  const ExportedTests lucky = export_of({rehearsed(result, jump)});
  EXPECT_THAT(lucky.text, Not(HasSubstr("AdditiveShifts")));
  EXPECT_THAT(lucky.text, HasSubstr("AdditiveRises"));
  EXPECT_THAT(lucky.notes, testing::Contains(HasSubstr("ramp(x + c) == ramp(x) + c gets no test")));
}

/// Returns its input. One mutant negates it, and the other doubles it.
class MutatedIdentity : public Callable {
public:
  void call(const Values& arguments, const CallOptions& /*options*/, Outcome& outcome) override {
    outcome = {.values = {arguments[0], Value::scalar(factor_ * arguments[0].elements[0])}};
  }
  [[nodiscard]] std::span<const Mutant> mutants() const override { return mutants_; }
  void switch_to(std::optional<MutantId> mutant) override {
    factor_ = !mutant ? 1 : *mutant == 0 ? -1 : 2;
  }

private:
  std::vector<Mutant> mutants_{2};
  Number factor_ = 1;
};

TEST(Rehearsal, ASelectedRelationGivesWayToAnotherThatKillsItsMutants) {
  const auto scored = [](void (*there)(Outcome&)) {
    const relations::Catalogue catalogue;
    const Function function = scalar_function("ramp").function;
    std::vector<analysis::Candidate> candidates;
    for (BoundRelation& relation : relations::bind(catalogue, function)) {
      candidates.push_back({.relation = std::move(relation)});
    }
    FunctionResult result = analysis::outline(function, candidates, catalogue);
    MutatedIdentity checked;
    Ramp tested(there);
    analysis::examine(result, std::move(candidates), catalogue, {.callable = &checked},
                      {.mutate = true, .for_export = true, .can_export = [&](RelationResult& held) {
                         return gtest::rehearse_test(held, result, tested, {}, 0);
                       }});
    return result;
  };
  const FunctionResult sound = scored([](Outcome&) {});
  EXPECT_THAT(export_of({sound}, {.minimal = true}).text, HasSubstr("AdditiveShifts"));
  EXPECT_EQ(sound.mutation->kills.selected, 2U);

  const FunctionResult lucky = scored(jump);
  const ExportedTests exported = export_of({lucky}, {.minimal = true});
  EXPECT_EQ(exported.tests, 1U);
  EXPECT_THAT(exported.text, HasSubstr("MultiplicativeRises"));
  // The score is that of the test written, which lets the doubling through.
  EXPECT_EQ(lucky.mutation->kills.selected, 1U);
}

TEST(Rehearsal, CasesThatOverflowAreLeftOutAndThoseThatAbortAreGuarded) {
  const FunctionResult overflowing = rehearsed(scalar_function("ramp"), [](Outcome& outcome) {
    jump(outcome);
    outcome.integer_overflow = true;
  });
  EXPECT_THAT(export_of({overflowing}).text,
              testing::AllOf(HasSubstr("AdditiveShifts"), HasSubstr("target.left_out = {"),
                             Not(HasSubstr("may_abort = true"))));
  const FunctionResult aborting = rehearsed(
      scalar_function("ramp"), [](Outcome& outcome) { outcome.ending = Ending::aborted; });
  EXPECT_THAT(export_of({aborting}).text,
              testing::AllOf(HasSubstr("AdditiveShifts"), Not(HasSubstr("target.left_out = {")),
                             HasSubstr("may_abort = true")));
}

TEST(Export, NamesTheFunctionsThatGetNoTest) {
  FunctionResult erratic = scalar_function("erratic");
  erratic.relations.clear();
  EXPECT_THAT(export_of({erratic, scalar_function("ramp")}).notes,
              ElementsAre(HasSubstr("There is no test of erratic, as no relation held.")));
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
  relation_named(result, "negative.same").selected = true;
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
