#include "kernels/labelled_graph.h"

#include "core/lists.h"

#include <cmath>
#include <numeric>

namespace metarel::kernels {
namespace {

Hash constant_class(Number value) {
  if (std::abs(value) <= 2 && value * 2 == std::floor(value * 2)) {
    return static_cast<Hash>((value * 2) + 8);
  }
  return value < 0 ? 1 : 2;
}

bool operand_order_matters(Operation operation) {
  switch (operation) {
  case Operation::select:
  case Operation::address:
  case Operation::store:
  case Operation::subtract:
  case Operation::divide:
  case Operation::remainder:
  case Operation::shift_left:
  case Operation::shift_right:
  case Operation::less:
  case Operation::less_equal:
  case Operation::greater:
  case Operation::greater_equal:
  case Operation::power:
    return true;
  default:
    return false;
  }
}

} // namespace

Hash label_of(Fact fact) { return combine(fact.aspect + 1U, fact.value); }

Hash label_of(const Node& node, Detail detail) {
  Hash label = detail == Detail::family ? static_cast<Hash>(family_of(node.operation))
                                        : hash_text(name_of(node.operation));
  label = combine(label, (static_cast<Hash>(detail) << 8U) | static_cast<Hash>(node.role));
  if (detail == Detail::operands) {
    label = combine(label, node.constant ? constant_class(*node.constant) : hash_text(node.callee));
  }
  return label;
}

std::vector<Hash> node_labels(const ProgramGraph& graph, Detail detail) {
  return mapped(graph.nodes, [&](const Node& node) { return label_of(node, detail); });
}

Hash label_of(const Edge& edge, const ProgramGraph& graph) {
  const bool ordered =
      edge.kind == EdgeKind::data && operand_order_matters(graph.nodes[edge.to].operation);
  return scramble(((static_cast<Hash>(edge.kind) + 1) << 16U) | (ordered ? edge.position : 0U));
}

Adjacency::Adjacency(const ProgramGraph& graph, GraphKind kind, Side side)
    : starts_(graph.nodes.size() + 1) {
  const bool forward = side == Side::successors;
  for (const Edge& edge : graph.edges) {
    starts_[forward ? edge.from : edge.to] += includes(kind, edge.kind) ? 1U : 0U;
  }
  std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
  arcs_.resize(starts_.back());
  for (const Edge& edge : graph.edges) {
    if (includes(kind, edge.kind)) {
      arcs_[--starts_[forward ? edge.from : edge.to]] = {forward ? edge.to : edge.from,
                                                         label_of(edge, graph)};
    }
  }
}

} // namespace metarel::kernels
