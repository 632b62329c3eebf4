#include "tests/graph/compiled.h"
#include "tests/support/shell.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

namespace metarel::testing {
namespace {

using enum Operation;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

constexpr const char* positive_sum = R"(double f(const double *x, int n) {
  double total = 0;
  for (int i = 0; i < n; i++)
    if (x[i] > 0)
      total += sqrt(x[i]) * log(x[i]) / exp(x[i]);
  return total;
})";

ProgramGraph graph_of(const std::string& source) { return Compiled::from_text(source)["f"].graph; }

std::vector<NodeId> all(const ProgramGraph& graph, Operation operation) {
  std::vector<NodeId> found;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (graph.nodes[id].operation == operation) {
      found.push_back(id);
    }
  }
  return found;
}

NodeId only(const ProgramGraph& graph, Operation operation) {
  const std::vector<NodeId> found = all(graph, operation);
  EXPECT_EQ(found.size(), 1) << name_of(operation);
  return found.at(0);
}

/// In the order of the edges' positions.
std::vector<NodeId> sources(const ProgramGraph& graph, NodeId to, EdgeKind kind) {
  std::vector<Edge> edges = graph.edges;
  std::ranges::stable_sort(edges, {}, &Edge::position);
  std::vector<NodeId> found;
  for (const Edge& edge : edges) {
    if (edge.to == to && edge.kind == kind) {
      found.push_back(edge.from);
    }
  }
  return found;
}

bool flows(const ProgramGraph& graph, NodeId from, NodeId to) {
  std::vector<NodeId> reached = sources(graph, to, EdgeKind::control_flow);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const NodeId earlier : sources(graph, reached[next], EdgeKind::control_flow)) {
      if (std::ranges::count(reached, earlier) == 0) {
        reached.push_back(earlier);
      }
    }
  }
  return std::ranges::count(reached, from) > 0;
}

/// All that the kernels see.
std::string outline_of(const ProgramGraph& graph) {
  std::string text;
  for (const Node& node : graph.nodes) {
    text += fmt::format("{} {} {} {}\n", name_of(node.operation), name_of(node.role), node.callee,
                        node.constant.value_or(0));
  }
  for (const Edge& edge : graph.edges) {
    text += fmt::format("{} {} {} {}\n", edge.from, edge.to, name_of(edge.kind), edge.position);
  }
  return text;
}

TEST(ControlFlow, LeadsFromTheEntryToEveryStatementAndCirclesOnlyInLoops) {
  const ProgramGraph graph = graph_of(positive_sum);
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    const Operation operation = graph.nodes[id].operation;
    EXPECT_EQ(flows(graph, only(graph, entry), id), operation != entry && operation != constant);
  }
  EXPECT_TRUE(flows(graph, only(graph, square_root), only(graph, square_root)));
  EXPECT_FALSE(flows(graph, only(graph, output), only(graph, output)));
}

TEST(ControlFlow, TurnsASwitchIntoTestsForEquality) {
  const ProgramGraph graph = graph_of(R"(double f(int kind, double x) {
    switch (kind) {
    case 1: case 5: return sin(x) / x + exp(x);
    case 9: return log(x) / x + sqrt(x);
    }
    return x;
  })");
  EXPECT_EQ(all(graph, equal).size(), 3);
  EXPECT_EQ(all(graph, branch).size(), 3);
}

TEST(ControlFlow, LeavesOutPathsThatAbort) {
  EXPECT_EQ(outline_of(graph_of("double f(double x) { if (x < 0) abort(); return sqrt(x); }")),
            outline_of(graph_of("double f(double x) { return sqrt(x); }")));
}

TEST(DataDependence, KeepsTheOrderOfOperands) {
  const ProgramGraph graph = graph_of("double f(double a, double b) { return b - a; }");
  const std::vector<NodeId> parameters = all(graph, parameter);
  EXPECT_THAT(sources(graph, only(graph, subtract), EdgeKind::data),
              ElementsAre(parameters.at(1), parameters.at(0)));
  EXPECT_THAT(sources(graph, only(graph, output), EdgeKind::data),
              ElementsAre(only(graph, subtract)));
}

TEST(DataDependence, PassesThroughMemoryButNotBetweenArrays) {
  const ProgramGraph graph = graph_of(R"(double f(const double *x, int n) {
    double *squares = malloc(n * sizeof *squares), total = 0;
    for (int i = 0; i < n; i++) squares[i] = x[i] * x[i];
    for (int i = 0; i < n; i++) total += squares[i];
    free(squares);
    return total;
  })");
  std::vector<NodeId> loads = all(graph, load);
  std::ranges::sort(loads, {}, [&](NodeId id) { return graph.nodes[id].line; });
  ASSERT_EQ(loads.size(), 2);
  EXPECT_THAT(sources(graph, loads[0], EdgeKind::memory),
              ElementsAre(all(graph, parameter).front()));
  EXPECT_THAT(sources(graph, loads[1], EdgeKind::memory),
              UnorderedElementsAre(only(graph, allocate), only(graph, store)));
  EXPECT_EQ(graph.nodes[loads[1]].role, NodeRole::data);
}

TEST(DataDependence, ReachesTheNextIterationThroughMemory) {
  const ProgramGraph graph =
      graph_of("void f(double *x, int n) { for (int i = 1; i < n; i++) x[i] += x[i - 1]; }");
  EXPECT_THAT(sources(graph, all(graph, load).at(0), EdgeKind::memory),
              Contains(only(graph, store)));
  EXPECT_THAT(sources(graph, only(graph, output), EdgeKind::memory), Contains(only(graph, store)));
}

TEST(ControlDependence, TiesAStatementToTheNearestBranchThatDecidesIt) {
  const ProgramGraph graph = graph_of(positive_sum);
  const std::vector<NodeId> branches = all(graph, branch);
  ASSERT_EQ(branches.size(), 2);
  const auto deciders = [&](NodeId id) { return sources(graph, id, EdgeKind::control_dependence); };
  EXPECT_THAT(deciders(only(graph, square_root)), ElementsAre(branches[1]));
  EXPECT_THAT(deciders(branches[1]), ElementsAre(branches[0]));
  EXPECT_THAT(deciders(branches[0]), ElementsAre(branches[0]));
  EXPECT_THAT(deciders(only(graph, output)), IsEmpty());
}

TEST(Nodes, TellDataFromIndicesAndKeepTheirLines) {
  const ProgramGraph graph = graph_of(positive_sum);
  EXPECT_EQ(graph.nodes[only(graph, less)].role, NodeRole::index);
  EXPECT_EQ(graph.nodes[only(graph, address)].role, NodeRole::index);
  EXPECT_EQ(graph.nodes[only(graph, greater)].role, NodeRole::data);
  EXPECT_EQ(graph.nodes[only(graph, greater)].line, 4);
  EXPECT_EQ(graph.nodes[only(graph, logarithm)].line, 5);
}

TEST(Normalisation, InlinesHelpersAlsoThroughPointers) {
  const ProgramGraph graph = graph_of(R"(
    static double square(double v) { return v * v; }
    static double apply(double (*g)(double), double v) { return g(v); }
    double f(double x) { return apply(square, x); })");
  EXPECT_EQ(outline_of(graph), outline_of(graph_of("double f(double x) { return x * x; }")));
}

TEST(Normalisation, TurnsRecursionIntoALoop) {
  const ProgramGraph graph =
      graph_of("double f(const double *x, int n) { return n ? sqrt(*x) + f(x + 1, n - 1) : 0; }");
  EXPECT_THAT(all(graph, call), IsEmpty());
  EXPECT_TRUE(flows(graph, only(graph, square_root), only(graph, square_root)));
}

TEST(Normalisation, SeesThroughStructsOfFloats) {
  const ProgramGraph graph = graph_of(R"(typedef struct { float x, y; } Point;
    Point f(Point p, float limit) { if (p.x > limit) { p.x = limit; p.y /= limit; } return p; })");
  EXPECT_THAT(all(graph, other), IsEmpty());
}

TEST(Normalisation, IgnoresNames) {
  EXPECT_EQ(outline_of(graph_of(positive_sum)),
            outline_of(Compiled::from_text(positive_sum,
                                           {"-Df=g", "-Dx=samples", "-Dtotal=t", "-Di=k"})["g"]
                           .graph));
}

TEST(Normalisation, IgnoresTheOptimisationLevel) {
  const std::string plain = outline_of(graph_of(positive_sum));
  for (const char* level : {"-O1", "-O2", "-O3", "-Os"}) {
    EXPECT_EQ(outline_of(Compiled::from_text(positive_sum, {level})["f"].graph), plain) << level;
  }
}

TEST(Normalisation, LeavesTheModuleAsItWas) {
  const Compiled compiled = Compiled::from_text(
      "double f(const double *x, int n) { return n ? *x + f(x + 1, n - 1) : 0; }");
  const std::string first = outline_of(compiled["f"].graph);
  EXPECT_EQ(outline_of(compiled["f"].graph), first);
}

/// Runs a pass of the plugin in `opt` on a fixture, and checks the output against its comments.
void check_plugin(const std::string& to_ir, const std::string& fixture, const std::string& pass) {
  const std::string file = shell_word(METAREL_SOURCE_DIR "/tests/graph/fixtures/" + fixture);
  const ShellResult result = run_shell(
      fmt::format("set -o pipefail; PATH={}:$PATH; {} {} | opt -load-pass-plugin {} -passes='{}' "
                  "-disable-output | FileCheck {}",
                  shell_word(LLVM_TOOLS), to_ir, file, shell_word(METAREL_PLUGIN), pass, file));
  EXPECT_EQ(result.exit_code, 0) << result.errors;
}

TEST(Plugin, PrintsTheGraphOfAFunctionAsItStands) {
  check_plugin("cat", "branch.ll", "print<metarel-graph>");
}

TEST(Plugin, PrintsTheNormalisedGraph) {
  check_plugin("clang -O0 -g -S -emit-llvm -o -", "helper.c", "print<metarel-normalised-graph>");
}

} // namespace
} // namespace metarel::testing
