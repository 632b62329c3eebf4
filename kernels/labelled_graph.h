#pragma once

#include "core/hash.h"
#include "core/program_graph.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace metarel::kernels {

/// How much of a node its label shows. Nodes match where their labels are equal, so a sum of
/// kernels over several details gives partial credit to similar nodes.
enum class Detail : std::uint8_t {
  family,    ///< The operation's family, and the role.
  operation, ///< The operation and the role.
  operands,  ///< Also the library function, and whether a constant is 0, 1, 2, -1 and so on.
};

[[nodiscard]] Hash label_of(const Node& node, Detail detail);
[[nodiscard]] std::vector<Hash> node_labels(const ProgramGraph& graph, Detail detail);
[[nodiscard]] Hash label_of(Fact fact);
/// The edge's kind, and the operand's position where the order of operands matters.
[[nodiscard]] Hash label_of(const Edge& edge, const ProgramGraph& graph);

struct Arc {
  NodeId node = 0;
  Hash label = 0;
};

/// Each node's edges of one graph kind, either leaving it or reaching it.
class Adjacency {
public:
  enum class Side : std::uint8_t { successors, predecessors };

  Adjacency(const ProgramGraph& graph, GraphKind kind, Side side);

  [[nodiscard]] std::span<const Arc> operator[](std::size_t node) const {
    return {arcs_.data() + starts_[node], starts_[node + 1] - starts_[node]};
  }
  [[nodiscard]] std::size_t arc_count() const { return arcs_.size(); }

private:
  std::vector<std::uint32_t> starts_;
  std::vector<Arc> arcs_;
};

} // namespace metarel::kernels
