#include "driver/pipeline/analyse.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace metarel::driver {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

class Driver : public ::testing::Test {
protected:
  [[nodiscard]] Request request_for(const std::string& revision, const std::string& body) {
    const auto file =
        scratch_.write(revision + "/curve.c", "double curve(double x) { return " + body + "; }\n");
    return {.command = Command::check, .inputs = {file}, .no_cache = true};
  }

private:
  metarel::testing::ScratchFolder scratch_;
};

Verdict verdict_of(ProjectAnalysis& analysis, std::string_view id) {
  const report::RunView run = analysis.run.view();
  const std::vector<RelationResult>& relations = run.functions[0].relations;
  const auto found = std::ranges::find(relations, id, &RelationResult::id);
  return found == relations.end() ? Verdict::not_run : found->check.verdict;
}

TEST_F(Driver, AnalysesTwoRevisionsInOneProcess) {
  ProjectAnalysis before = analyse_inputs(open_session(request_for("before", "x * x")));
  ProjectAnalysis after = analyse_inputs(open_session(request_for("after", "x * x + x")));
  EXPECT_EQ(verdict_of(before, "negative.same"), Verdict::held);
  EXPECT_EQ(verdict_of(after, "negative.same"), Verdict::violated);
}

TEST_F(Driver, TellsItsListenerAndNotTheConsole) {
  Request request = request_for("only", "x");
  request.function_globs = {"curve", "absent"};
  std::vector<std::string> heard;
  const Listener listener{
      .tell = [&](Severity, std::string_view message) { heard.emplace_back(message); }};
  ::testing::internal::CaptureStderr();
  const ProjectAnalysis analysis = analyse_inputs(open_session(request, listener));
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(analysis.run.size(), 1);
  EXPECT_THAT(heard, Contains(HasSubstr("\"absent\" matches no function")));
}

} // namespace
} // namespace metarel::driver
