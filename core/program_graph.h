#pragma once

#include "core/number.h"
#include "core/signature.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace metarel {

using NodeId = std::uint32_t;

/// What a node does, in terms of no particular compiler. Models hash `name_of`, not the numbers.
enum class Operation : std::uint8_t {
  entry,
  parameter,
  constant,
  output, ///< The final content of one output variable.
  exit,
  jump,
  branch,
  merge, ///< A phi, or a plain copy in a graph that is not in SSA form.
  select,
  allocate,
  length,
  address,
  load,
  store,
  convert,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  negate,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  absolute,
  minimum,
  maximum,
  square_root,
  power,
  exponential,
  logarithm,
  trigonometric,
  round,
  sort,
  call,
  other,
};

/// Operations of one family are similar, and get partial credit from the kernels.
enum class OperationFamily : std::uint8_t {
  boundary,
  control,
  choice,
  memory,
  copy,
  arithmetic,
  bitwise,
  comparison,
  mathematics,
  call,
};

enum class NodeRole : std::uint8_t {
  index,  ///< Sizes, counters, addresses and whatever else no data flows into.
  data,   ///< Data flows into it.
  target, ///< Data of the target flows into it. Only in a graph that is seen from a target.
};

/// One thing known about a node's value, such as its degree under scaling. To the kernels both
/// parts are opaque codes; they are stable, as models store hashes of them.
struct Fact {
  std::uint16_t aspect = 0;
  std::uint16_t value = 0;

  auto operator<=>(const Fact&) const = default;
};

struct Node {
  Operation operation = Operation::other;
  NodeRole role = NodeRole::index;
  /// The statement, for people to read. No kernel sees it.
  std::string text;
  unsigned line = 0;
  /// The library function that it calls, without a precision suffix: `sin` for `sinf`.
  std::string callee;
  std::optional<Number> constant;
  /// The variable that a parameter or output node stands for, or that a load or store reaches.
  std::optional<VariableId> variable;
  /// In ascending order. Filled when the graph is seen from a target.
  std::vector<Fact> facts;
};

enum class EdgeKind : std::uint8_t { control_flow, data, memory, control_dependence };

struct Edge {
  NodeId from = 0;
  NodeId to = 0;
  EdgeKind kind = EdgeKind::control_flow;
  /// The operand's position for data, and the branch's side for control.
  std::uint16_t position = 0;

  auto operator<=>(const Edge&) const = default;
};

/// Which edges count: control flow, the three kinds of dependence, or all.
enum class GraphKind : std::uint8_t { cfg, pdg, both };

[[nodiscard]] constexpr bool includes(GraphKind graph, EdgeKind edge) {
  return graph == GraphKind::both || (graph == GraphKind::cfg) == (edge == EdgeKind::control_flow);
}

/// A function's control-flow graph and program dependence graph, over one set of nodes.
struct ProgramGraph {
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  /// In a graph that is seen from a target: the node of the output in question.
  std::optional<NodeId> focus;
  /// There too: what the signature and the unrolled code say of that output, in ascending order.
  std::vector<Fact> traits;
};

[[nodiscard]] std::string_view name_of(Operation operation);
[[nodiscard]] std::string_view name_of(NodeRole role);
[[nodiscard]] std::string_view name_of(EdgeKind kind);
[[nodiscard]] OperationFamily family_of(Operation operation);

} // namespace metarel
