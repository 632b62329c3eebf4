#include "report/common/line_hashes.h"
#include "report/common/sources.h"
#include "report/documents.h"
#include "report/evaluation.h"
#include "report/graph/document.h"
#include "tests/report/sample_run.h"
#include "tests/support/shell.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace metarel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Documents : public ::testing::Test {
protected:
  /// Runs one of this folder's scripts in the scratch folder, with the npm packages at hand.
  void expect_success(const std::string& program, const std::string& script,
                      const std::string& arguments) {
    const std::filesystem::path here = METAREL_SOURCE_DIR "/tests/report";
    const ShellResult result =
        run_shell(fmt::format("{0} {1} && NODE_PATH={1}/node_modules {2} {3} {4}",
                              shell_word(here / "install-packages"), shell_word(METAREL_NPM_DIR),
                              program, shell_word(here / script), arguments),
                  folder.path());
    EXPECT_EQ(result.exit_code, 0) << result.output << result.errors;
  }

  void expect_valid(const std::string& format, const RunResult& checked,
                    decltype(report::write_sarif) write) {
    folder.write("report.json", text_of(checked, write));
    // Debian's jsonschema belongs to the system's Python.
    expect_success("/usr/bin/python3", "validate.py", format + " report.json");
  }

  std::string graph_of(const RunResult& drawn, GraphKind kind, report::GraphFormat format,
                       std::size_t copies = 1) {
    const FunctionResult& mean = drawn.functions[0];
    const std::vector<report::FunctionGraph> graphs(copies, {&mean.function, &*mean.graph});
    return report::graph_document(graphs, kind, format);
  }

  ScratchFolder folder;
  RunResult run = sample_run(folder);
};

TEST_F(Documents, SarifFollowsThePublishedSchema) {
  for (const RunResult& checked : {run, hostile_run(folder), RunResult{}}) {
    expect_valid("sarif", checked, report::write_sarif);
  }
}

TEST_F(Documents, SarifHasFindingsIncidentsAndSurvivors) {
  const std::string sarif = text_of(run, report::write_sarif);
  for (const char* rule : {"suspect", "fragile", "out-of-bounds", "surviving-mutant"}) {
    EXPECT_THAT(sarif, HasSubstr(fmt::format(R"("ruleId":"{}")", rule)));
  }
  // Byte 22 is character 21, after an accent.
  EXPECT_THAT(sarif, HasSubstr(R"({"startLine":4,"startColumn":21,"endColumn":22})"));
  EXPECT_THAT(text_of(hostile_run(folder), report::write_sarif),
              HasSubstr("/a%20%3Cb%3E%20%FF%23%25.c"));
}

TEST_F(Documents, SarifLeavesOutWhatIsAccepted) {
  EXPECT_THAT(text_of(run, report::write_sarif), HasSubstr("It also breaks: median(-x)"));
  run.functions[1].relations[0].finding.accepted = true;
  EXPECT_THAT(text_of(run, report::write_sarif),
              AllOf(HasSubstr("median breaks additive.shifts"), Not(HasSubstr("median(-x)"))));
}

TEST_F(Documents, SarifLinksEachRelatedLineFromTheMessage) {
  run.functions[1].relations[1].finding.failing_lines.push_back({"[a](1).h", 3});
  EXPECT_THAT(text_of(run, report::write_sarif),
              AllOf(HasSubstr(R"(\nOnly failing pairs reach [line 8](1), [line 3](2) of [a] (1).h.)"
                              R"(\nThe relation holds if you replace - with + on [line 8](3).")"),
                    HasSubstr(R"({"id":3,"physicalLocation")")));
}

TEST(LineHashes, AreThoseOfGitHubsUploadAction) {
  // The values are those that the action's own tests expect.
  EXPECT_THAT(report::line_hashes_of(" a\nb\r\n  \t\tc\r d"),
              ::testing::ElementsAre("271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1",
                                     "a23a3dc5e078b07b:1"));
  const std::vector<std::string> alike = report::line_hashes_of(std::string(200, '\n'));
  EXPECT_EQ(alike.at(1), alike.at(0).substr(0, alike[0].size() - 1) + "2");
}

TEST_F(Documents, SourcesEndTheirLinesAsClangDoes) {
  const std::string file = folder.write("ends.c", "a\rb\r\nc\n\rd").string();
  report::Sources sources;
  std::vector<std::string_view> lines;
  while (const auto line = sources.line(file, static_cast<unsigned>(lines.size()) + 1)) {
    lines.push_back(*line);
  }
  EXPECT_THAT(lines, ::testing::ElementsAre("a", "b", "c", "", "d"));
}

TEST_F(Documents, SarifKnowsAFindingAfterItsLineMoves) {
  const auto fingerprint = [this] {
    const std::string sarif = text_of(run, report::write_sarif);
    return sarif.substr(sarif.find("metarel/v1"), 32);
  };
  const std::string before = fingerprint();
  run.functions[0].function.location.line += 3;
  EXPECT_EQ(fingerprint(), before);
}

TEST_F(Documents, TheMutationReportFollowsThePublishedSchema) {
  for (const RunResult& checked : {run, hostile_run(folder), RunResult{}}) {
    expect_valid("mutation", checked, report::write_mutation_report);
  }
  const std::string text = text_of(run, report::write_mutation_report);
  for (const char* status : {"Killed", "Survived", "RuntimeError", "Ignored"}) {
    EXPECT_THAT(text, HasSubstr(fmt::format(R"("status":"{}")", status)));
  }
  EXPECT_THAT(text, HasSubstr(R"("start":{"line":3,"column":35},"end":{"line":3,"column":37})"));
}

TEST_F(Documents, MarkdownUsesSegurasTemplate) {
  const std::string text = text_of(run, report::write_markdown);
  EXPECT_THAT(text, HasSubstr("**In the domain of** the function mean **where** n \\>= 1 **the "
                              "following metamorphic relations should hold**\n\n"
                              "- **MR additive.shifts**: **if** x has c added to it **then** the "
                              "result has c added to it\n"));
  EXPECT_THAT(text, HasSubstr("| Mutation score | 67% | 33% | 0% | 67% |"));
  EXPECT_THAT(text, HasSubstr("median breaks additive.shifts only when n is even"));
}

TEST_F(Documents, MarkdownKeepsUsersTextAsText) {
  const std::string text = text_of(hostile_run(folder), report::write_markdown);
  EXPECT_THAT(text, HasSubstr(R"(the function \</script\>\<!--\<img)"));
  EXPECT_THAT(text, HasSubstr("### `` </script>"));
  EXPECT_THAT(text, Not(HasSubstr("\n# ")));
}

TEST_F(Documents, ThePagesWorkInABrowser) {
  folder.write("sample.html", text_of(run, report::write_html));
  folder.write("hostile.html", text_of(hostile_run(folder), report::write_html));
  folder.write("empty.html", text_of({}, report::write_html));
  folder.write("evaluation.html", report::evaluation_html(sample_evaluation()));
  run.functions.resize(2000, FunctionResult(run.functions[0]));
  for (std::size_t index = 0; index < run.functions.size(); ++index) {
    run.functions[index].function.name = fmt::format("f{}", index);
  }
  folder.write("large.html", text_of(run, report::write_html));
  expect_success("node", "pages_test.js", "");
}

TEST_F(Documents, AGraphHasTheEdgesOfItsKind) {
  for (const auto format : {report::GraphFormat::dot, report::GraphFormat::json}) {
    const std::string flow = std::string(name_of(EdgeKind::control_flow)) + '"';
    const std::string control = std::string(name_of(EdgeKind::control_dependence)) + '"';
    EXPECT_THAT(graph_of(run, GraphKind::cfg, format),
                AllOf(HasSubstr(flow), Not(HasSubstr(control))));
    EXPECT_THAT(graph_of(run, GraphKind::pdg, format),
                AllOf(HasSubstr(control), Not(HasSubstr(flow))));
    EXPECT_THAT(graph_of(run, GraphKind::both, format), AllOf(HasSubstr(flow), HasSubstr(control)));
  }
}

TEST_F(Documents, GraphvizDrawsLabelsAsText) {
  for (const std::size_t copies : {1U, 3U}) {
    folder.write("graph.svg",
                 graph_of(hostile_run(folder), GraphKind::both, report::GraphFormat::svg, copies));
    const std::string script =
        "import xml.etree.ElementTree as xml\n"
        "for text in xml.parse('graph.svg').iterfind('.//{*}text'): print(text.text)";
    const ShellResult result = run_shell("python3 -c " + shell_word(script), folder.path());
    EXPECT_THAT(result.output, HasSubstr("if i < n\n")) << result.errors;
    EXPECT_THAT(result.output, HasSubstr(hostile_text().substr(0, hostile_text().find('\x1b'))));
  }
}

TEST_F(Documents, AGraphThatIsTooLargeToDrawIsRefused) {
  run.functions[0].graph->edges.resize(5000);
  EXPECT_THAT([&] { graph_of(run, GraphKind::both, report::GraphFormat::svg); },
              ::testing::ThrowsMessage<UserError>(HasSubstr("--format dot")));
}

} // namespace
} // namespace metarel::testing
