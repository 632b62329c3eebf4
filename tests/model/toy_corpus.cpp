#include "tests/model/toy_corpus.h"

#include <array>
#include <random>

namespace metarel::testing {

model::Example toy_example(std::uint64_t seed, bool has_root, bool is_odd) {
  constexpr std::array operations = {Operation::add, Operation::multiply, Operation::load,
                                     Operation::maximum};
  constexpr NodeId last = 7;
  std::mt19937_64 random(seed);
  ProgramGraph graph{.focus = last};
  for (NodeId node = 0; node < last; ++node) {
    const bool is_root = has_root && node + 1 == telling_line;
    const Operation operation =
        is_root ? Operation::square_root : operations.at(random() % operations.size());
    graph.nodes.push_back({operation, NodeRole::target, std::string(name_of(operation)), node + 1});
    graph.edges.push_back({node, node + 1, EdgeKind::control_flow});
    graph.edges.push_back({node, node + 1, EdgeKind::data});
  }
  graph.nodes.push_back(
      {.operation = Operation::output,
       .role = NodeRole::target,
       .facts = {is_odd ? odd_fact : Fact{1, 0}, {2, static_cast<std::uint16_t>(random() % 3)}}});
  return {
      .subject = {.view = graph,
                  .outline = {.target_arrays = 1},
                  .function = (has_root ? "euclideanNorm" : "running_total") + std::to_string(seed),
                  .on = {"x"},
                  .of = "return"},
      .file = "toy.c",
      .labels = {{"has.root", has_root}, {"is.odd", is_odd}}};
}

std::vector<model::Example> toy_corpus(std::size_t size) {
  std::vector<model::Example> examples;
  examples.reserve(size);
  for (std::size_t index = 0; index < size; ++index) {
    examples.push_back(toy_example(index, index % 2 == 0, index % 4 < 2));
  }
  return examples;
}

} // namespace metarel::testing
