#include "facts/view.h"
#include "model/corpus/graph_corpus.h"
#include "model/evaluation.h"
#include "tests/model/refusal.h"
#include "tests/support/scratch_folder.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace metarel::model {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

/// double[] r1 = new double[n]; for (i0 = 0; i0 < n; i0++) if (r0[i0] > d0) r1[i0] = abs(r0[i0]);
constexpr std::string_view threshold_dot = R"dot(digraph "f" {
  0 [label="r0 := @parameter0: double[]"]; 1 [label="d0 := @parameter1: double"];
  2 [label="$i1 = lengthof r0"]; 3 [label="r1 = newarray (double)[$i1]"]; 4 [label="i0 = 0"];
  5 [label="goto [?= (branch)]"]; 6 [label="$d1 = r0[i0]"]; 7 [label="$b0 = $d1 cmpl d0"];
  8 [label="if $b0 <= 0 goto i0 = i0 + 1"]; 9 [label="$d2 = r0[i0]"];
  10 [label="$d3 = staticinvoke <java.lang.Math: double abs(double)>($d2)"];
  11 [label="r1[i0] = $d3"]; 12 [label="i0 = i0 + 1"];
  13 [label="if i0 < $i1 goto $d1 = r0[i0]"]; 14 [label="return r1"];
  0 -> 6 [label="DD"];
  edge [label="cfg"];
  0 -> 1 -> 2 -> 3 -> 4 -> 5 -> 13 -> 14; 13 -> 6 -> 7 -> 8 -> 9 -> 10 -> 11 -> 12 -> 13; 8 -> 12;
})dot";

/// With the whole graph in place of a view.
Subject subject_from(std::string_view dot, const std::string& function = "f") {
  metarel::testing::ScratchFolder scratch;
  scratch.write("graphs/f.dot", dot);
  const auto whole = [](const ProgramGraph& graph, const Signature&, const Target&) {
    return graph;
  };
  return read_graph_corpus(scratch.path(), {.rows = {{.function = function}}}, whole).at(0).subject;
}

/// Each edge of a kind into the nodes of an operation, as its source's operation and its position.
std::vector<std::string> edges_into(const ProgramGraph& graph, Operation operation, EdgeKind kind) {
  std::vector<std::string> sources;
  for (const Edge& edge : graph.edges) {
    if (edge.kind == kind && graph.nodes[edge.to].operation == operation) {
      sources.push_back(
          fmt::format("{} {}", name_of(graph.nodes[edge.from].operation), edge.position));
    }
  }
  return sources;
}

TEST(GraphCorpus, TurnsJimpleIntoSingleAssignmentsWithTheirDependences) {
  const ProgramGraph graph = subject_from(threshold_dot).view;
  using enum Operation;
  EXPECT_THAT(edges_into(graph, merge, EdgeKind::data),
              UnorderedElementsAre("constant 0", "add 1"));
  EXPECT_THAT(edges_into(graph, less_equal, EdgeKind::data),
              UnorderedElementsAre("load 0", "parameter 1"));
  EXPECT_THAT(edges_into(graph, load, EdgeKind::memory), UnorderedElementsAre("parameter 0"));
  EXPECT_THAT(edges_into(graph, output, EdgeKind::memory),
              UnorderedElementsAre("allocate 0", "store 0"));
  EXPECT_THAT(edges_into(graph, store, EdgeKind::control_dependence),
              UnorderedElementsAre("branch 1"));
  EXPECT_THAT(edges_into(graph, add, EdgeKind::control_dependence),
              UnorderedElementsAre("branch 0"));
  EXPECT_EQ(std::ranges::find(graph.nodes, absolute, &Node::operation)->role, NodeRole::data);
  EXPECT_EQ(std::ranges::find(graph.nodes, address, &Node::operation)->role, NodeRole::index);
}

TEST(GraphCorpus, TakesTheArraysAsTheTarget) {
  EXPECT_EQ(subject_from(threshold_dot).outline,
            (Outline{.target_arrays = 1, .other_scalars = 1, .array_output = true}));
}

TEST(GraphCorpus, TakesAGraphOfOperationNamesAsItIsDrawn) {
  const ProgramGraph graph =
      subject_from("digraph { a [label=arrEleAssi]; b [label=add]; a -> b [label=DD]; a -> b }")
          .view;
  EXPECT_THAT(edges_into(graph, Operation::add, EdgeKind::data), UnorderedElementsAre("load 0"));
  EXPECT_EQ(graph.nodes.at(1).role, NodeRole::target);
}

TEST(GraphCorpus, NamesAGraphThatIsMissingOrBroken) {
  using metarel::testing::refusal_of;
  EXPECT_THAT(refusal_of([] { return subject_from(threshold_dot, "g"); }),
              HasSubstr("graphs/g.dot"));
  EXPECT_THAT(refusal_of([] { return subject_from("digraph {\n a -> ; }"); }),
              AllOf(HasSubstr("f.dot is not a DOT graph"), HasSubstr("line 2")));
  EXPECT_THAT(refusal_of([] { return subject_from("digraph {}"); }), HasSubstr("0 nodes"));
}

class PublishedBenchmark : public ::testing::Test {
protected:
  void SetUp() override {
    const std::filesystem::path folder = METAREL_SOURCE_DIR "/../shared/kanewala-2016";
    if (!is_graph_corpus(folder)) {
      GTEST_SKIP() << "docs/accuracy.md says where to get " << folder;
    }
    examples_ = read_graph_corpus(folder, read_labels(folder, {}), facts::view_from);
  }

  [[nodiscard]] double mean_auc_of(kernels::Kernel kernel) const {
    return cross_validate(examples_, {.learning = {.kernel = kernel}, .repeats = 2}).mean_auc;
  }

private:
  std::vector<Example> examples_;
};

TEST_F(PublishedBenchmark, IsScoredAtLeastAsWellAsThePaperDid) {
  // The paper's best, with random walks, is 0.875.
  EXPECT_GE(mean_auc_of(kernels::Kernel::combined), 0.88);
  EXPECT_GE(mean_auc_of(kernels::Kernel::graphlet), 0.81);
  EXPECT_GE(mean_auc_of(kernels::Kernel::node_path), 0.82);
}

TEST_F(PublishedBenchmark, IsScoredByRandomWalksAtLeastAsWellAsTheReplicationDid) {
  EXPECT_GE(mean_auc_of(kernels::Kernel::random_walk), 0.85);
}

} // namespace
} // namespace metarel::model
