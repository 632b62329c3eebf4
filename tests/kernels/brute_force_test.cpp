// Each kernel against its definition, written out with strings and no hashing.

#include "kernels/graphlet.h"
#include "kernels/node_path.h"
#include "kernels/random_walk.h"
#include "kernels/value_facts.h"
#include "kernels/weisfeiler_lehman.h"
#include "tests/kernels/random_graph.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

namespace metarel::kernels {
namespace {

using metarel::testing::dot;
using metarel::testing::random_graph;
using Counts = std::map<std::string, double>;

std::string node_text(const ProgramGraph& graph, std::size_t node) {
  return std::string(name_of(graph.nodes[node].operation));
}

std::string edge_text(const ProgramGraph& graph, const Edge& edge) {
  const bool ordered =
      edge.kind == EdgeKind::data && graph.nodes[edge.to].operation == Operation::subtract;
  return fmt::format("<{}{}>", name_of(edge.kind), ordered ? edge.position : 0);
}

/// Compares the two ways on pairs of small graphs, and on each graph with itself.
template <typename Tuned, typename Plain>
void expect_same_kernel(const Tuned& tuned, const Plain& plain, std::size_t edges = 8) {
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    const ProgramGraph first = random_graph(seed, 7, edges);
    ProgramGraph second = first;
    second.edges.resize(edges - (seed % 3));
    second.nodes[seed % 7] = random_graph(seed + 100, 1, 0).nodes.front();
    Counts others = plain(second);
    double expected = 0;
    for (const auto& [pattern, count] : plain(first)) {
      expected += count * others[pattern];
    }
    EXPECT_NEAR(dot(tuned(first), tuned(second)), expected, 1e-5 * expected) << "seed " << seed;
  }
}

void count_walks(const ProgramGraph& graph, GraphKind kind, NodeId node, const std::string& walk,
                 unsigned length, Counts& counts) {
  counts[walk] += std::pow(0.5, length / 2.0);
  for (const Edge& edge : graph.edges) {
    if (length < 4 && edge.from == node && includes(kind, edge.kind)) {
      count_walks(graph, kind, edge.to, walk + edge_text(graph, edge) + node_text(graph, edge.to),
                  length + 1, counts);
    }
  }
}

TEST(RandomWalkKernel, CountsPairsOfWalksWithEqualLabels) {
  for (const GraphKind kind : {GraphKind::cfg, GraphKind::pdg, GraphKind::both}) {
    expect_same_kernel(
        [&](const ProgramGraph& graph) {
          return walk_features(graph, kind, Detail::operation,
                               {.length = 4, .walks_per_element = 1000});
        },
        [&](const ProgramGraph& graph) {
          Counts counts;
          for (NodeId node = 0; node < graph.nodes.size(); ++node) {
            count_walks(graph, kind, node, node_text(graph, node), 0, counts);
          }
          return counts;
        });
  }
}

TEST(RandomWalkKernel, GivesCreditForOperationsOfOneFamilyOnlyInCoarseDetail) {
  const auto similarity = [](Operation other, Detail detail) {
    return dot(walk_features({{{Operation::add}}}, GraphKind::cfg, detail),
               walk_features({{{other}}}, GraphKind::cfg, detail));
  };
  EXPECT_EQ(similarity(Operation::multiply, Detail::operation), 0);
  EXPECT_EQ(similarity(Operation::multiply, Detail::family), 1);
  EXPECT_EQ(similarity(Operation::load, Detail::family), 0);
}

bool is_connected(const ProgramGraph& graph, unsigned members) {
  unsigned reached = 1U << static_cast<unsigned>(std::countr_zero(members));
  for (std::size_t round = 0; round < graph.nodes.size(); ++round) {
    for (const Edge& edge : graph.edges) {
      const unsigned ends = (1U << edge.from) | (1U << edge.to);
      reached |= (ends & reached) != 0 && (ends & ~members) == 0 ? ends : 0;
    }
  }
  return reached == members;
}

/// The least description of the induced subgraph, over all orders of its nodes.
std::string canonical_text(const ProgramGraph& graph, unsigned members) {
  std::vector<NodeId> order;
  for (NodeId node = 0; node < graph.nodes.size(); ++node) {
    if (((members >> node) & 1U) != 0) {
      order.push_back(node);
    }
  }
  const auto place = [&](NodeId node) {
    return static_cast<char>('0' + (std::ranges::find(order, node) - order.begin()));
  };
  const auto by_label = [&](NodeId node) { return graph.nodes[node].operation; };
  std::set<std::string> texts;
  do {
    if (!std::ranges::is_sorted(order, {}, by_label)) {
      continue;
    }
    std::multiset<std::string> parts;
    for (const NodeId node : order) {
      parts.insert(place(node) + node_text(graph, node));
    }
    for (const Edge& edge : graph.edges) {
      if (((members >> edge.from) & (members >> edge.to) & 1U) != 0) {
        parts.insert(place(edge.from) + edge_text(graph, edge) + place(edge.to));
      }
    }
    texts.insert(fmt::format("{}", fmt::join(parts, " ")));
  } while (std::ranges::next_permutation(order).found);
  return *texts.begin();
}

TEST(GraphletKernel, CountsPairsOfIsomorphicConnectedSubgraphs) {
  expect_same_kernel(
      [](const ProgramGraph& graph) {
        return graphlet_features(graph, GraphKind::both, Detail::operation);
      },
      [](const ProgramGraph& graph) {
        Counts counts;
        for (unsigned members = 1; members < 1U << graph.nodes.size(); ++members) {
          if (std::popcount(members) >= 3 && std::popcount(members) <= 5 &&
              is_connected(graph, members)) {
            ++counts[canonical_text(graph, members)];
          }
        }
        return counts;
      });
}

std::string subtree_text(const ProgramGraph& graph, NodeId node, unsigned depth) {
  if (depth == 0) {
    return node_text(graph, node);
  }
  std::multiset<std::string> children;
  for (const Edge& edge : graph.edges) {
    if (edge.to == node) {
      children.insert(edge_text(graph, edge) + subtree_text(graph, edge.from, depth - 1));
    }
  }
  return fmt::format("{}({})", subtree_text(graph, node, depth - 1), fmt::join(children, ","));
}

TEST(WeisfeilerLehmanKernel, CountsPairsOfEqualSubtrees) {
  expect_same_kernel(
      [](const ProgramGraph& graph) {
        return subtree_features(graph, GraphKind::both, Detail::operation, 3);
      },
      [](const ProgramGraph& graph) {
        Counts counts;
        for (NodeId node = 0; node < graph.nodes.size(); ++node) {
          for (unsigned depth = 0; depth <= 3; ++depth) {
            ++counts[subtree_text(graph, node, depth)];
          }
        }
        return counts;
      });
}

TEST(NodePathKernel, CountsPairsOfEqualNodesAndShortestPaths) {
  // A chain with a short cut over its second node has one shortest path to and from each node.
  const auto with_short_cut = [](ProgramGraph graph) {
    graph.edges = {{0, 2}};
    for (NodeId node = 1; node < graph.nodes.size(); ++node) {
      graph.edges.push_back({node - 1, node});
    }
    return graph;
  };
  expect_same_kernel(
      [&](const ProgramGraph& graph) {
        return node_path_features(with_short_cut(graph), GraphKind::cfg, Detail::operation);
      },
      [&](const ProgramGraph& given) {
        const ProgramGraph graph = with_short_cut(given);
        const auto path = [&](NodeId first, NodeId last) {
          std::string text;
          for (NodeId node = first; node <= last; ++node) {
            text += node == 1 && first == 0 && last > 1 ? "" : node_text(graph, node) + ' ';
          }
          return text;
        };
        Counts counts;
        for (NodeId node = 0; node < graph.nodes.size(); ++node) {
          ++counts[fmt::format("{} {} {}", node_text(graph, node),
                               std::ranges::count(graph.edges, node, &Edge::to),
                               std::ranges::count(graph.edges, node, &Edge::from))];
          ++counts["to " + path(0, node)];
          ++counts["from " + path(node, static_cast<NodeId>(graph.nodes.size() - 1))];
        }
        return counts;
      });
}

std::string fact_text(Fact fact) { return fmt::format("{}={}", fact.aspect, fact.value); }

void count_facts(const ProgramGraph& graph, NodeId node, double weight, Counts& counts) {
  counts[node_text(graph, node)] += weight;
  for (const Fact fact : graph.nodes[node].facts) {
    counts[node_text(graph, node) + fact_text(fact)] += weight;
  }
}

TEST(ValueFactKernel, CountsTheSharedFactsOfTheFocusAndTheirPairs) {
  expect_same_kernel(
      [](const ProgramGraph& graph) { return focus_features(graph); },
      [](const ProgramGraph& graph) {
        const std::vector<Fact>& facts = graph.nodes[0].facts;
        Counts counts;
        for (const Fact first : facts) {
          for (const Fact second : facts) {
            counts[fact_text(std::min(first, second)) + fact_text(std::max(first, second))] =
                first == second ? 1 : std::sqrt(2 / (static_cast<double>(facts.size()) + 1));
          }
        }
        return counts;
      });
}

TEST(ValueFactKernel, CountsInnerFactsByOperation) {
  expect_same_kernel(inner_fact_features, [](const ProgramGraph& graph) {
    Counts counts;
    for (NodeId node = 1; node < graph.nodes.size(); ++node) {
      count_facts(graph, node, 1, counts);
    }
    return counts;
  });
}

TEST(ValueFactKernel, WeighsNearFactsByTheirDistanceFromTheFocus) {
  expect_same_kernel(
      [](ProgramGraph graph) {
        for (Node& node : graph.nodes) {
          node.role = NodeRole::data;
        }
        return near_fact_features(graph);
      },
      [](const ProgramGraph& graph) {
        std::map<NodeId, unsigned> distances = {{0, 0}};
        Counts counts;
        for (unsigned distance = 0; distance < graph.nodes.size(); ++distance) {
          for (const Edge& edge : graph.edges) {
            if (edge.kind == EdgeKind::data && distances.contains(edge.to) &&
                distances[edge.to] == distance &&
                distances.emplace(edge.from, distance + 1).second) {
              count_facts(graph, edge.from, std::pow(0.7, distance), counts);
            }
          }
        }
        return counts;
      },
      24);
}

} // namespace
} // namespace metarel::kernels
