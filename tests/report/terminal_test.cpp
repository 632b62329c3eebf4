#include "core/descriptor.h"
#include "report/catalogue.h"
#include "report/evaluation.h"
#include "report/terminal/progress.h"
#include "report/terminal/run.h"
#include "tests/report/sample_run.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace metarel::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

class Terminal : public ::testing::Test {
protected:
  /// Without the scratch folder's name.
  std::string shown(const report::TerminalOptions& options = {}) {
    std::string text = text_of(run, [&](const RunResult& result, const TextSink& sink) {
      report::write_input_errors(result.errors, options, sink);
      report::write_terminal(result, options, sink);
    });
    const std::string prefix = folder.path().string() + "/";
    for (std::size_t at = text.find(prefix); at != std::string::npos; at = text.find(prefix)) {
      text.erase(at, prefix.size());
    }
    return text;
  }

  ScratchFolder folder;
  RunResult run = sample_run(folder);
};

TEST_F(Terminal, ListsTheStrongestRelationsAndHidesTheRest) {
  const std::string text = shown();
  EXPECT_THAT(
      text,
      ContainsRegex(R"(held +97% +kills 2 +additive.shifts +mean\(x \+ c\) == mean\(x\) \+ c)"));
  EXPECT_THAT(text, HasSubstr("checked where n >= 1"));
  EXPECT_THAT(text, Not(HasSubstr("100%")));
  EXPECT_THAT(text, Not(HasSubstr("mean(x + c) >= mean(x)")));
  EXPECT_THAT(text, Not(HasSubstr("mean(-x)")));
  EXPECT_THAT(shown({.all = true}), HasSubstr("implied by additive.shifts"));
  EXPECT_THAT(shown({.all = true}), HasSubstr("mean(x=[-1], n=1) = -1"));
}

TEST_F(Terminal, TellsASuspectLikeACompiler) {
  EXPECT_THAT(shown(), HasSubstr(R"(
stats.c:6: suspect: median breaks additive.shifts only when n is even
    expected  median(x + c) == median(x) + c
    found     median(x=[0, 1], n=2) = -0.5
              median(x=[2, 3], n=2) = -0.5
              with c = 2, median(x + c) is -0.5, but median(x) + c is 1.5
    evidence  it holds for every odd n
stats.c:8: note: only failing pairs reach this line
     8 |     return (x[n / 2 - 1] - x[n / 2]) / 2;
stats.c:8:26: hint: the relation holds if you replace - with +
     8 |     return (x[n / 2 - 1] - x[n / 2]) / 2;
       |                          ^
    also      median(-x) == -median(x)
    If this is intended, accept it in metarel.toml:
        [function."median"]
        accept = ["additive.shifts", "negative.negates"]
)"));
}

TEST_F(Terminal, AcceptanceNamesTheTargetWhereThereAreSeveral) {
  std::vector<RelationResult>& relations = run.functions[1].relations;
  relations[0].id = relations[1].id;
  relations[0].on = {"x", "w"};
  EXPECT_THAT(shown(), HasSubstr(R"(["additive.shifts on x", "additive.shifts on x, w"])"));
}

TEST_F(Terminal, AnAcceptedFindingIsOnlyCounted) {
  for (RelationResult& relation : run.functions[1].relations) {
    relation.finding.accepted = true;
  }
  EXPECT_THAT(shown(), Not(HasSubstr("suspect")));
  EXPECT_THAT(shown(), HasSubstr("2 accepted"));
}

TEST_F(Terminal, ShowsBrokenRequirementsAndIncidentsWithTheirInputs) {
  run.functions[0].relations[2].required = true;
  EXPECT_THAT(shown(),
              HasSubstr("stats.c:1: error: mean breaks the required relation negative.same"));
  EXPECT_THAT(shown(), HasSubstr("1 required relation broken"));
  EXPECT_THAT(shown(), HasSubstr("stats.c:11: warning: peak reads past the end of x\n"
                                 "    input     peak(x=[7], n=1)\n"));
}

TEST_F(Terminal, NamesOnlyAFewOfOneFunctionsSuspects) {
  run.functions[1].relations.resize(9, RelationResult(run.functions[1].relations[1]));
  EXPECT_THAT(shown({.quiet = true}),
              HasSubstr("and 5 more (--all lists them)\n"
                        "    If this is intended, accept it with --write-b"));
  EXPECT_THAT(shown({.all = true}), Not(HasSubstr("more (--all")));
}

TEST_F(Terminal, PointsAtASurvivorPastTabsAndAccents) {
  EXPECT_THAT(shown(), HasSubstr("stats.c:4:22: survived: replace / with * (mean)\n"
                                 "     4 |     /* é */ return sum / n;\n"
                                 "       |                        ^\n"));
}

TEST_F(Terminal, ExplainsAPrediction) {
  EXPECT_THAT(shown(), ContainsRegex(R"(\+0.80 +line 4 +return sum / n;)"));
  EXPECT_THAT(shown(), HasSubstr("average (93% alike, holds), total (70% alike)"));
  EXPECT_THAT(shown(), HasSubstr("unlike the functions that the model was trained on"));
}

TEST_F(Terminal, EndsWithTheCountsAndTheFourScores) {
  EXPECT_THAT(shown(), HasSubstr("missing.c:3: not run: sensor: it calls read_adc."));
  EXPECT_THAT(shown(), HasSubstr("old.c: error: it does not compile:\n    old.c:1: unknown type"));
  EXPECT_THAT(shown(), ::testing::EndsWith(R"(
Functions  3 checked, 1 predicted but not run, 1 skipped, 1 unlike the training set
             1  not run: undefined symbol
             1  skipped: no numeric output
Relations  3 held, 3 violated, 3 of 5 predictions held
Mutants    2 killed, 1 survived, 1 crashed, 1 unchanged, 1 silenced
Score      67% by all that held, 33% by the predicted, 0% by the literature's six, 67% by the 1 selected
           66.67% is below the minimum of 80%
Findings   1 suspect in 1 function, 1 warning, 1 fragile
Errors     1 input could not be used
)"));
}

TEST_F(Terminal, QuietKeepsOnlyWhatNeedsAction) {
  EXPECT_THAT(shown({.quiet = true}), Not(HasSubstr("97%")));
  EXPECT_THAT(shown({.quiet = true}), HasSubstr("suspect: median"));
}

TEST_F(Terminal, UsersTextCannotSteerTheTerminal) {
  run = hostile_run(folder);
  const std::string text = shown({.all = true});
  EXPECT_TRUE(std::ranges::none_of(text, [](char c) { return c >= 0 && c < ' ' && c != '\n'; }));
  EXPECT_THAT(text, HasSubstr(R"(\x1b[2J\x07\x0a# \xff\xc3 \u202e)"));
  EXPECT_THAT(shown({.colour = true}), Not(HasSubstr("\x1b[2J")));
  EXPECT_THAT(shown({.colour = true}), HasSubstr("\x1b[1;31msuspect\x1b[0m"));
}

class PseudoTerminal : public ::testing::Test {
protected:
  void SetUp() override {
    ASSERT_TRUE(grantpt(screen.get()) == 0 && unlockpt(screen.get()) == 0);
    terminal = Descriptor(open(ptsname(screen.get()), O_RDWR | O_NOCTTY));
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
  }

  Descriptor screen{posix_openpt(O_RDWR | O_NOCTTY)};
  Descriptor terminal;
};

TEST_F(PseudoTerminal, HasColourUnlessItIsDeclined) {
  EXPECT_TRUE(report::wants_colour(terminal.get()));
  EXPECT_FALSE(report::wants_colour(Descriptor(open("/dev/null", O_WRONLY)).get()));
  setenv("NO_COLOR", "1", 1);
  EXPECT_FALSE(report::wants_colour(terminal.get()));
}

TEST_F(PseudoTerminal, ShowsProgressOnALineThatIsErased) {
  report::Progress("checking", "functions", {terminal.get(), {}}).update(1, 2, "a\nb");
  terminal.close();
  std::string text;
  // Reading ends with an error once the terminal is closed.
  std::ignore = screen.read_all(text);
  EXPECT_EQ(text, "\r\x1b[Kchecking 1/2 functions: a\\x0ab\r\x1b[K");
}

TEST(Progress, InALogIsPlainLinesAndOnlyForLongWork) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  report::Progress("quick", "files", {ends[1], std::chrono::hours(1)}).update(1, 1);
  report::Progress("checking", "functions", {ends[1], {}}).update(1200, 3000);
  close(ends[1]);
  std::string text;
  ASSERT_TRUE(Descriptor(ends[0]).read_all(text));
  EXPECT_EQ(text, "metarel: checking 1,200/3,000 functions\n");
}

TEST(Listing, HasEveryRelationAndTheUsersOwn) {
  const laws::Catalogue catalogue;
  const std::vector own{laws::parse_relation("mine", "f(2 * x) == f(x)", Origin::user)};
  const std::string text = report::catalogue_text(catalogue, laws::Templates(), own, false);
  const std::string json = report::catalogue_json(catalogue, laws::Templates(), own);
  for (const auto& entry : catalogue.entries()) {
    EXPECT_THAT(text, HasSubstr(entry.relation.text));
    EXPECT_THAT(json, HasSubstr(R"({"id":")" + entry.relation.id + '"'));
  }
  EXPECT_THAT(text, ContainsRegex(R"(mine +f\(2 \* x\) == f\(x\) +\(your own\))"));
  EXPECT_THAT(json, HasSubstr(R"("origin":"user")"));
}

TEST(Evaluation, IsATableAndJson) {
  const std::string text = report::evaluation_text(sample_evaluation(), false);
  EXPECT_THAT(text, ContainsRegex("additive.rises +56 +44 +0.900 +0.050 +0.610 +0.810"));
  EXPECT_THAT(text, ContainsRegex("Mean +0.850 +0.600"));
  EXPECT_THAT(text, HasSubstr("warning: negative.same was left out"));
  const std::string json = report::evaluation_json(sample_evaluation());
  EXPECT_THAT(json, HasSubstr(R"({"format":1,"kernel":"random-walk","mean_auc":0.85,)"));
  EXPECT_THAT(json,
              HasSubstr(R"({"id":"additive.rises","auc":0.9,"positives":56,"negatives":44,)"));
}

} // namespace
} // namespace metarel::testing
