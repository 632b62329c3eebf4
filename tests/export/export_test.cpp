#include "export/export.h"

#include "analysis/bench/confirmation.h"
#include "analysis/bench/implication.h"
#include "analysis/mutation/scoring.h"
#include "laws/binding/bind.h"
#include "laws/notation/describe.h"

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
  function.signature.variables = {
      {.name = "x"}, {.name = "return", .direction = Direction::out, .place = Place::result}};
  function.signature.parameters = {{Binding::Kind::number, "x", "double", 8}};
  function.signature.result = {Binding::Kind::number, "return", "double", 8, 0, 1};
  for (const Law& bound : laws::bind(laws::Catalogue(), function)) {
    result.relations.push_back({.id = bound.id,
                                .on = {"x"},
                                .of = "return",
                                .statement = laws::statement_of(bound, function),
                                .check = {Verdict::held},
                                .test = TestPlan{bound, 0, 1000, 1000}});
  }
  return result;
}

ExportedTests export_of(std::vector<FunctionResult> functions, const ExportOptions& options = {}) {
  return export_tests({.functions = std::move(functions)}, options);
}

RelationResult& relation_named(FunctionResult& result, std::string_view id) {
  return *std::ranges::find(result.relations, id, &RelationResult::id);
}

/// Returns its input, and beyond 500 does what `there` says. One mutant negates the result, and the
/// other doubles it.
class Ramp : public Callable {
public:
  explicit Ramp(void (*there)(Outcome&)) : there_(there) {}

  void call(const Values& arguments, const CallOptions& /*options*/, Outcome& outcome) override {
    outcome = {.values = {arguments[0], Value::scalar(factor_ * arguments[0].elements[0])}};
    if (arguments[0].elements[0] > 500) {
      there_(outcome);
    }
  }
  [[nodiscard]] std::span<const Mutant> mutants() const override { return mutants_; }
  void switch_to(std::optional<MutantId> mutant) override {
    factor_ = !mutant ? 1 : *mutant == 0 ? -1 : 2;
  }

private:
  void (*there_)(Outcome&);
  std::vector<Mutant> mutants_{2};
  Number factor_ = 1;
};

/// Confirms and scores the relations, all of which a check took to hold.
FunctionResult confirmed(void (*there)(Outcome&)) {
  FunctionResult result = scalar_function("ramp");
  Ramp ramp(there);
  const laws::Catalogue catalogue;
  const analysis::Harness harness{.callable = &ramp};
  analysis::Examination examination{
      .result = result, .catalogue = catalogue, .harness = harness, .steps_for_a_call = 1000};
  for (const RelationResult& relation : result.relations) {
    examination.candidates.push_back({.relation = relation.test->law});
    examination.broken_by.emplace_back();
  }
  analysis::confirm_for_export(examination, false);
  analysis::mark_implied(result.relations, catalogue);
  analysis::score_on_mutants(examination, true, false);
  return result;
}

void jump(Outcome& outcome) { outcome.values[1].elements[0] += 1; }

TEST(Export, ItListsTheRelationsThatCouldGetNoTest) {
  FunctionResult half = scalar_function("half");
  half.function.signature.variables[0].type = NumberType::float16;
  half.relations.resize(2);
  half.relations[0].check.verdict = Verdict::violated;
  EXPECT_THAT(export_of({scalar_function("whole"), half}).left_out,
              ElementsAre(::testing::Pair(1U, 1U)));
}

TEST(Confirmation, ARelationThatHeldByLuckGivesWayToOneThatItImplies) {
  const std::string sound = export_of({confirmed([](Outcome&) {})}).text;
  EXPECT_THAT(sound, HasSubstr("AdditiveShifts"));
  EXPECT_THAT(sound, Not(HasSubstr("AdditiveRises")));

  FunctionResult lucky = confirmed(jump);
  EXPECT_THAT(export_of({lucky}).text, Not(HasSubstr("AdditiveShifts")));
  EXPECT_THAT(export_of({lucky}).text, HasSubstr("AdditiveRises"));
  EXPECT_EQ(relation_named(lucky, "additive.shifts").check.verdict, Verdict::violated);
}

TEST(Confirmation, ARelationWithNoConfirmedPairsGetsANoteAndGivesWayToo) {
  FunctionResult result = scalar_function("ramp");
  relation_named(result, "additive.shifts").test->cases = 0;
  analysis::mark_implied(result.relations, laws::Catalogue());
  EXPECT_THAT(export_of({result}).notes,
              testing::Contains(HasSubstr("ramp(x + c) == ramp(x) + c gets no test")));
  EXPECT_NE(relation_named(result, "additive.rises").implied_by, "additive.shifts");
}

TEST(Confirmation, ASelectedRelationGivesWayToAnotherThatKillsItsMutants) {
  const FunctionResult sound = confirmed([](Outcome&) {});
  EXPECT_THAT(export_of({sound}, {.minimal = true}).text, HasSubstr("AdditiveShifts"));
  EXPECT_EQ(sound.mutation->kills.selected, 2U);

  const FunctionResult lucky = confirmed(jump);
  const ExportedTests exported = export_of({lucky}, {.minimal = true});
  EXPECT_EQ(exported.tests, 1U);
  EXPECT_THAT(exported.text, HasSubstr("Rises"));
  // The score is that of the test written, which lets the doubling through.
  EXPECT_EQ(lucky.mutation->kills.selected, 1U);
}

TEST(Confirmation, CasesThatOverflowAreLeftOutAndThoseThatAbortAreGuarded) {
  const FunctionResult overflowing = confirmed([](Outcome& outcome) {
    jump(outcome);
    outcome.integer_overflow = true;
  });
  EXPECT_THAT(export_of({overflowing}).text,
              testing::AllOf(HasSubstr("AdditiveShifts"), HasSubstr("cases.left_out = {"),
                             Not(HasSubstr("may_abort = true"))));
  const FunctionResult aborting =
      confirmed([](Outcome& outcome) { outcome.ending = Ending::aborted; });
  EXPECT_THAT(export_of({aborting}).text,
              testing::AllOf(HasSubstr("AdditiveShifts"), Not(HasSubstr("cases.left_out = {")),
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
  result.relations[1].check.verdict = Verdict::violated;
  result.relations[2].test.reset();
  const ExportedTests exported = export_of({result});
  EXPECT_EQ(exported.tests, result.relations.size() - 3);
  EXPECT_THAT(exported.text, Not(HasSubstr(result.relations[0].statement)));
  EXPECT_THAT(exported.text, HasSubstr("// " + result.relations[3].statement));
}

TEST(Export, MinimalKeepsTheSelectedRelations) {
  FunctionResult result = scalar_function("ramp");
  relation_named(result, "negative.same").score.selected = true;
  const ExportedTests exported = export_of({result}, {.minimal = true});
  EXPECT_EQ(exported.tests, 1U);
  EXPECT_THAT(exported.text, HasSubstr("TEST(ramp, NegativeSame)"));
  EXPECT_THAT(exported.text, Not(HasSubstr("relation.positive_shift")));
  EXPECT_THAT(export_of({result}).text, HasSubstr("relation.positive_shift"));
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
