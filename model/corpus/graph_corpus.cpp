#include "model/corpus/graph_corpus.h"

#include "core/error.h"
#include "core/text.h"
#include "model/corpus/jimple/dependences.h"
#include "model/corpus/jimple/method.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace metarel::model {
namespace {

/// The operation that a label names. The published graphs have names of their own.
Operation operation_labelled(const std::string& label) {
  constexpr auto published = std::to_array<std::pair<std::string_view, Operation>>({
      {"paramassi", Operation::parameter},
      {"assi", Operation::merge},
      {"arrlenassi", Operation::length},
      {"arreleassi", Operation::load},
      {"goto", Operation::jump},
      {"return", Operation::output},
      {"sub", Operation::subtract},
      {"mul", Operation::multiply},
      {"div", Operation::divide},
  });
  const std::string word = lower_case(trim(label));
  for (const auto& [name, operation] : published) {
    if (word == name) {
      return operation;
    }
  }
  for (std::uint8_t code = 0; static_cast<Operation>(code) != Operation::other; ++code) {
    if (word == name_of(static_cast<Operation>(code))) {
      return static_cast<Operation>(code);
    }
  }
  return word.starts_with("if") ? Operation::branch : Operation::other;
}

/// A graph without statements is taken as it is drawn. It has no operands to derive facts from.
Subject subject_as_drawn(const DotGraph& dot, const std::string& function) {
  Subject subject{.outline = {.target_arrays = 1}, .function = function, .of = "return"};
  ProgramGraph& graph = subject.view;
  for (const std::string& label : dot.labels) {
    const Operation operation = operation_labelled(label);
    graph.nodes.push_back(
        {operation, operation == Operation::load ? NodeRole::data : NodeRole::index, label});
  }
  for (const DotGraph::Arrow& arrow : dot.arrows) {
    graph.edges.push_back({static_cast<NodeId>(arrow.from), static_cast<NodeId>(arrow.to),
                           arrow.is_control_flow ? EdgeKind::control_flow : EdgeKind::data});
  }
  jimple::spread_data_role(graph, jimple::ArrayOrigins(graph.nodes.size()));
  for (Node& node : graph.nodes) {
    node.role = node.role == NodeRole::data ? NodeRole::target : node.role;
  }
  return subject;
}

std::vector<std::string> graph_names(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder / "graphs", error)) {
    if (entry.path().extension() == ".dot") {
      names.push_back(entry.path().stem().string());
    }
  }
  std::ranges::sort(names);
  return names;
}

} // namespace

bool is_graph_corpus(const std::filesystem::path& folder) { return !graph_names(folder).empty(); }

std::vector<Example> read_graph_corpus(const std::filesystem::path& folder, const LabelTable& table,
                                       const MakeView& make_view) {
  const std::vector<std::string> names = graph_names(folder);
  std::vector<Example> examples;
  for (const LabelRow& row : table.rows) {
    if (!std::ranges::binary_search(names, row.function)) {
      throw UserError(
          fmt::format("{}, row {}: there is no graphs/{}.dot. Add it, or delete the row.{}",
                      table.source, row.row, row.function, suggestion(row.function, names)));
    }
    const DotGraph dot = read_dot(folder / "graphs" / (row.function + ".dot"));
    if (const std::optional<jimple::Flow> flow = jimple::flow_of(dot)) {
      const auto [graph, signature, target] = jimple::method_of(*flow);
      const Function function{.name = row.function, .signature = signature};
      examples.push_back(
          make_example(row, make_subject(function, target, make_view(graph, signature, target))));
    } else {
      examples.push_back(make_example(row, subject_as_drawn(dot, row.function)));
    }
  }
  return examples;
}

} // namespace metarel::model
