#include "model/corpus/jimple/method.h"

#include "model/corpus/jimple/dependences.h"
#include "model/corpus/jimple/single_assignment.h"

#include <algorithm>

namespace metarel::model::jimple {
namespace {

using ValueId = SingleAssignment::ValueId;

/// Addresses, loads and stores carry an element's size. All elements may have the same.
constexpr Number element_bytes = 8;
/// How far back a step looks for one that has computed its value already.
constexpr std::size_t farthest_reuse = 64;
constexpr VariableId length_variable = 0;

/// Writes the nodes with their control flow and data edges.
class NodeWriter {
public:
  explicit NodeWriter(const Flow& flow)
      : flow_(flow), values_(flow), nodes_(values_.size()), originals_(values_.size()) {
    std::vector<NodeId> firsts;
    std::vector<NodeId> lasts;
    for (std::size_t point = 0; point < flow.points.size(); ++point) {
      std::vector<NodeId> run;
      for (const ValueId merge : values_.merges_at(point)) {
        run.push_back(nodes_[merge] = add({.operation = Operation::merge}));
      }
      run.push_back(add_step(point));
      for (std::size_t index = 1; index < run.size(); ++index) {
        connect(run[index - 1], run[index], EdgeKind::control_flow, 0);
      }
      firsts.push_back(run.front());
      lasts.push_back(run.back());
    }
    for (std::size_t point = 0; point < flow.points.size(); ++point) {
      std::size_t side = 0;
      for (const std::size_t next : flow.points[point].successors) {
        connect(lasts[point], firsts[next], EdgeKind::control_flow, side++);
      }
      for (const ValueId merge : values_.merges_at(point)) {
        connect_operands(operand_nodes(merge), nodes_[merge]);
      }
    }
  }

  [[nodiscard]] NodeId node_at(std::size_t point) const { return nodes_[point]; }
  [[nodiscard]] ProgramGraph take() { return std::move(graph_); }

private:
  NodeId add(Node node) {
    graph_.nodes.push_back(std::move(node));
    return static_cast<NodeId>(graph_.nodes.size() - 1);
  }

  void connect(NodeId from, NodeId to, EdgeKind kind, std::size_t position) {
    graph_.edges.push_back({from, to, kind, static_cast<std::uint16_t>(position)});
  }

  void connect_operands(const std::vector<NodeId>& operands, NodeId user) {
    for (std::size_t position = 0; position < operands.size(); ++position) {
      connect(operands[position], user, EdgeKind::data, position);
    }
  }

  /// Each use of a constant gets a node of its own.
  std::vector<NodeId> operand_nodes(ValueId user) {
    std::vector<NodeId> operands;
    for (const ValueId operand : values_[user].operands) {
      const std::optional<Number> constant = values_[operand].constant;
      operands.push_back(constant ? add({.operation = Operation::constant, .constant = constant})
                                  : nodes_[operand]);
    }
    return operands;
  }

  /// An earlier step on the straight way here that has the same value.
  [[nodiscard]] std::optional<std::size_t> twin_of(std::size_t point) const {
    const Step& step = flow_.points[point].step;
    if (step.result.empty() || values_[point].operands.empty() ||
        step.operation == Operation::call) {
      return std::nullopt;
    }
    const auto original = [&](ValueId id) { return originals_[id].value_or(id); };
    std::size_t earlier = point;
    for (std::size_t count = 0;
         count < farthest_reuse && flow_.points[earlier].predecessors.size() == 1; ++count) {
      earlier = flow_.points[earlier].predecessors.front();
      const Step& other = flow_.points[earlier].step;
      if (step.operation == Operation::load && other.operation == Operation::store) {
        break;
      }
      if (other.operation == step.operation && other.callee == step.callee &&
          std::ranges::equal(values_[earlier].operands, values_[point].operands, {}, original,
                             original)) {
        return original(earlier);
      }
    }
    return std::nullopt;
  }

  NodeId add_step(std::size_t point) {
    originals_[point] = twin_of(point);
    if (originals_[point]) {
      nodes_[point] = nodes_[*originals_[point]];
      return add({.operation = Operation::jump});
    }
    const Step& step = flow_.points[point].step;
    const std::vector<NodeId> operands = operand_nodes(point);
    Node node{.operation = step.operation, .text = step.result, .callee = step.callee};
    if (step.operation == Operation::address || step.operation == Operation::load ||
        step.operation == Operation::store) {
      node.constant = element_bytes;
    }
    nodes_[point] = add(std::move(node));
    connect_operands(operands, nodes_[point]);
    return nodes_[point];
  }

  const Flow& flow_;
  SingleAssignment values_;
  std::vector<NodeId> nodes_;
  std::vector<std::optional<ValueId>> originals_;
  ProgramGraph graph_;
};

/// The integers that addresses are computed from, and those that are compared with such.
std::vector<bool> index_nodes(const ProgramGraph& graph) {
  std::vector<bool> marked(graph.nodes.size());
  for (bool changed = true; changed;) {
    changed = false;
    const auto mark = [&](NodeId node) {
      const Operation operation = graph.nodes[node].operation;
      if (!marked[node] && operation != Operation::load && operation != Operation::constant) {
        marked[node] = changed = true;
      }
    };
    for (const Edge& edge : graph.edges) {
      const Operation user = graph.nodes[edge.to].operation;
      if (edge.kind == EdgeKind::data && (marked[edge.to] || user == Operation::address)) {
        mark(edge.from);
      }
      if (edge.kind == EdgeKind::data && marked[edge.from] &&
          family_of(user) == OperationFamily::comparison) {
        mark(edge.to);
      }
    }
  }
  return marked;
}

Variable parameter_variable(const Step& step, bool is_index) {
  Variable variable{.name = step.result};
  if (!step.type.starts_with("double") && !step.type.starts_with("float")) {
    variable.type = NumberType::int32;
  }
  if (step.result == shared_length) {
    variable.role = Role::length;
  } else if (step.type.ends_with(']')) {
    variable.shape = Shape::array;
    variable.rows = Extent::of(length_variable);
  } else if (is_index && !is_floating(variable.type)) {
    variable.role = Role::position;
    variable.limit = length_variable;
  }
  return variable;
}

/// The output is an array parameter that is changed in place, a new array, or a number.
VariableId declare_output(ProgramGraph& graph, const ArrayOrigins& origins, Signature& signature) {
  const auto edge = std::ranges::find_if(graph.edges, [&](const Edge& candidate) {
    return candidate.kind == EdgeKind::data &&
           graph.nodes[candidate.to].operation == Operation::output;
  });
  const std::optional<NodeId> array =
      edge == graph.edges.end() ? std::nullopt : origins[edge->from];
  VariableId output = signature.variables.size();
  if (array && graph.nodes[*array].variable) {
    output = *graph.nodes[*array].variable;
    signature.variables[output].direction = Direction::in_out;
  } else if (array) {
    graph.nodes[*array].variable = output;
    signature.variables.push_back({.name = "return",
                                   .shape = Shape::array,
                                   .direction = Direction::out,
                                   .rows = Extent::of(length_variable)});
  } else {
    signature.variables.push_back({.name = "return", .direction = Direction::out});
  }
  if (edge != graph.edges.end()) {
    graph.nodes[edge->to].variable = output;
  }
  return output;
}

} // namespace

Method method_of(const Flow& flow) {
  NodeWriter writer(flow);
  Method method{writer.take()};
  ProgramGraph& graph = method.graph;
  std::vector<Variable>& variables = method.signature.variables;
  const std::vector<bool> indices = index_nodes(graph);
  ArrayOrigins origins(graph.nodes.size());
  for (std::size_t point = 0; point < flow.points.size(); ++point) {
    const Step& step = flow.points[point].step;
    const NodeId node = writer.node_at(point);
    if (step.operation == Operation::parameter) {
      graph.nodes[node].variable = variables.size();
      variables.push_back(parameter_variable(step, indices[node]));
      graph.nodes[node].role =
          variables.back().role == Role::data ? NodeRole::data : NodeRole::index;
    }
    if (step.operation == Operation::allocate || step.type.ends_with(']')) {
      origins[node] = node;
    }
  }
  method.target.on = method.signature.data_inputs();
  const auto is_scalar = [&](VariableId id) { return variables[id].shape == Shape::scalar; };
  if (!std::ranges::all_of(method.target.on, is_scalar)) {
    std::erase_if(method.target.on, is_scalar);
  }
  follow_arrays(graph, origins);
  method.target.of = declare_output(graph, origins, method.signature);
  add_memory_dependences(graph, origins);
  add_control_dependences(graph);
  spread_data_role(graph, origins);
  std::ranges::sort(graph.edges);
  return method;
}

} // namespace metarel::model::jimple
