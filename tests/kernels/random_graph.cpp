#include "tests/kernels/random_graph.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <unordered_map>

namespace metarel::testing {

ProgramGraph random_graph(std::uint64_t seed, std::size_t nodes, std::size_t edges) {
  constexpr std::array operations = {Operation::add, Operation::subtract, Operation::load};
  std::mt19937_64 random(seed);
  ProgramGraph graph{.focus = 0};
  for (std::size_t count = 0; count < nodes; ++count) {
    Node node{operations.at(random() % operations.size())};
    for (std::uint16_t aspect = 0; aspect < 4; ++aspect) {
      if (random() % 3 != 0) {
        node.facts.push_back({aspect, static_cast<std::uint16_t>(random() % 2)});
      }
    }
    graph.nodes.push_back(node);
  }
  for (std::size_t count = 0; count < edges; ++count) {
    const auto from = static_cast<NodeId>(random() % nodes);
    const auto to = static_cast<NodeId>(random() % nodes);
    const bool is_data = random() % 2 == 0;
    graph.edges.push_back({from, to, is_data ? EdgeKind::data : EdgeKind::control_flow,
                           static_cast<std::uint16_t>(random() % 2)});
  }
  return graph;
}

ProgramGraph renumbered(const ProgramGraph& graph, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<NodeId> places(graph.nodes.size());
  std::iota(places.begin(), places.end(), 0U);
  std::ranges::shuffle(places, random);
  ProgramGraph result = graph;
  for (std::size_t node = 0; node < places.size(); ++node) {
    result.nodes[places[node]] = graph.nodes[node];
  }
  for (Edge& edge : result.edges) {
    edge.from = places[edge.from];
    edge.to = places[edge.to];
  }
  std::ranges::shuffle(result.edges, random);
  result.focus = places[graph.focus.value()];
  return result;
}

double dot(const kernels::Features& left, const kernels::Features& right) {
  std::unordered_map<Hash, double> values;
  for (const auto [key, value] : left) {
    values[key] = value;
  }
  double sum = 0;
  for (const auto [key, value] : right) {
    sum += values[key] * value;
  }
  return sum;
}

} // namespace metarel::testing
