#include "kernels/gram.h"
#include "kernels/graphlet.h"
#include "kernels/kernel.h"
#include "kernels/node_path.h"
#include "kernels/random_walk.h"
#include "kernels/value_facts.h"
#include "kernels/weisfeiler_lehman.h"
#include "tests/kernels/random_graph.h"

#include <Eigen/Eigenvalues>
#include <gtest/gtest.h>
#include <oneapi/tbb/task_arena.h>
#include <rapidcheck/gtest.h>

namespace metarel::kernels {
namespace {

using metarel::testing::dot;
using metarel::testing::renumbered;

struct NamedKernel {
  const char* name;
  Features (*features)(const ProgramGraph&, GraphKind, Detail);
};

constexpr auto all_kernels = std::to_array<NamedKernel>({
    {"walks", [](const ProgramGraph& graph, GraphKind kind,
                 Detail detail) { return walk_features(graph, kind, detail); }},
    {"graphlets", [](const ProgramGraph& graph, GraphKind kind,
                     Detail detail) { return graphlet_features(graph, kind, detail); }},
    {"node paths", node_path_features},
    {"subtrees", [](const ProgramGraph& graph, GraphKind kind,
                    Detail detail) { return subtree_features(graph, kind, detail); }},
    {"focus facts",
     [](const ProgramGraph& graph, GraphKind, Detail) { return focus_features(graph); }},
    {"near facts",
     [](const ProgramGraph& graph, GraphKind, Detail) { return near_fact_features(graph); }},
    {"inner facts",
     [](const ProgramGraph& graph, GraphKind, Detail) { return inner_fact_features(graph); }},
});

ProgramGraph small_graph(std::uint64_t seed) {
  ProgramGraph graph = metarel::testing::random_graph(seed, 1 + (seed % 12), (seed / 12) % 20);
  for (Node& node : graph.nodes) {
    node.role = node.facts.size() > 1 ? NodeRole::data : NodeRole::index;
  }
  return graph;
}

/// The features of the graph by a kernel, a graph kind and a detail that `choice` picks.
Features chosen_features(const ProgramGraph& graph, std::uint64_t choice) {
  choice = scramble(choice);
  return normalised(
      all_kernels.at(choice % all_kernels.size())
          .features(graph, static_cast<GraphKind>(choice % 3), static_cast<Detail>(choice % 4)));
}

std::vector<Features> chosen_rows(std::uint64_t seed, std::uint64_t choice) {
  std::vector<Features> rows;
  rows.reserve(12);
  for (std::uint64_t row = 0; row < 12; ++row) {
    rows.push_back(chosen_features(small_graph(combine(seed, row)), choice));
  }
  return rows;
}

RC_GTEST_PROP(EveryKernel, IgnoresHowNodesAreNumbered, (std::uint64_t seed)) {
  const ProgramGraph graph = small_graph(scramble(seed));
  for (std::uint64_t choice = seed; choice != seed + 10; ++choice) {
    const Features before = chosen_features(graph, choice);
    const Features after = chosen_features(renumbered(graph, seed), choice);
    RC_ASSERT(before.size() == after.size());
    RC_ASSERT(std::abs(dot(before, after) - (before.empty() ? 0 : 1)) < 1e-5);
  }
}

RC_GTEST_PROP(EveryKernel, HasASymmetricPositiveSemiDefiniteGramMatrix,
              (std::uint64_t seed, std::uint64_t choice)) {
  const std::vector<Features> rows = chosen_rows(seed, choice);
  const GramMatrix gram(rows);
  Eigen::MatrixXd matrix(rows.size(), rows.size());
  for (unsigned first = 0; first < rows.size(); ++first) {
    for (unsigned second = 0; second < rows.size(); ++second) {
      matrix(first, second) = gram(first, second);
      RC_ASSERT(std::abs(gram(first, second) - dot(rows[first], rows[second])) < 1e-4);
    }
  }
  RC_ASSERT(matrix.selfadjointView<Eigen::Lower>().eigenvalues().minCoeff() > -1e-4);
}

TEST(GramMatrix, IsTheSameOnAnyNumberOfThreads) {
  std::vector<Features> rows;
  rows.reserve(200);
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    rows.push_back(normalised(walk_features(small_graph(seed), GraphKind::both, Detail::family)));
  }
  const auto on_threads = [&](int count) {
    return tbb::task_arena(count).execute([&] { return GramMatrix(rows); });
  };
  const GramMatrix alone = on_threads(1);
  const GramMatrix shared = on_threads(2);
  for (std::size_t first = 0; first < rows.size(); ++first) {
    for (std::size_t second = 0; second <= first; ++second) {
      ASSERT_EQ(alone(first, second), shared(first, second));
    }
  }
}

TEST(EveryKernel, KeepsItsFeaturesFiniteAndLinearOnFiveThousandNodes) {
  ProgramGraph graph = metarel::testing::random_graph(1, 5000, 15'000);
  graph.nodes[0].facts = {{0, 1}, {1, 1}};
  for (NodeId node = 1; node < graph.nodes.size(); ++node) {
    graph.edges.push_back({1, node, EdgeKind::control_dependence});
    graph.edges.push_back({node, 0, EdgeKind::data});
    graph.nodes[node].role = NodeRole::data;
  }
  for (const NamedKernel& kernel : all_kernels) {
    const Features features = normalised(kernel.features(graph, GraphKind::both, Detail::operands));
    EXPECT_LT(features.size(), 50 * graph.edges.size()) << kernel.name;
    EXPECT_NEAR(dot(features, features), 1, 1e-3) << kernel.name;
  }
}

TEST(EveryKernel, AcceptsAnEmptyGraph) {
  for (const NamedKernel& kernel : all_kernels) {
    EXPECT_TRUE(normalised(kernel.features({}, GraphKind::both, Detail::operation)).empty());
  }
}

TEST(KernelNames, ReadBack) {
  for (const std::string& name : kernel_names()) {
    EXPECT_EQ(name_of(kernel_named(name).value()), name);
  }
  EXPECT_EQ(kernel_named("default"), Kernel::combined);
  EXPECT_FALSE(kernel_named("walk"));
}

} // namespace
} // namespace metarel::kernels
