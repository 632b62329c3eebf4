#include "report/graph/reading.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace metarel::report {
namespace {

/// Follows the control flow, and at a branch takes the side that the source has first. A sort by
/// line would tear inlined helpers from their calls.
class SourceOrder {
public:
  explicit SourceOrder(const ProgramGraph& graph) : graph_(graph), places_(graph.nodes.size()) {
    std::vector<Edge> edges = graph.edges;
    std::ranges::stable_sort(edges, {}, &Edge::position);
    for (const Edge& edge : edges) {
      if (edge.kind == EdgeKind::control_flow) {
        places_[edge.to].before.push_back(edge.from);
        if (edge.to > edge.from) {
          places_[edge.from].after.push_back(edge.to);
          ++places_[edge.to].unmet;
        }
      }
    }
    for (NodeId id = 0; id < places_.size(); ++id) {
      deepen_loop_at(id);
    }
  }

  /// Every node but the constants, which are no statements.
  [[nodiscard]] std::vector<NodeId> statements() && {
    std::vector<NodeId> ready;
    for (auto id = static_cast<NodeId>(places_.size()); id-- > 0;) {
      if (places_[id].unmet == 0 && graph_.nodes[id].operation != Operation::constant) {
        ready.push_back(id);
      }
    }
    std::vector<NodeId> order;
    while (!ready.empty()) {
      const NodeId id = order.emplace_back(ready.back());
      ready.pop_back();
      std::vector<NodeId> sides = places_[id].after;
      if (sides.size() == 2 && comes_first(id, sides[1], sides[0])) {
        std::swap(sides[0], sides[1]);
      }
      std::copy_if(sides.rbegin(), sides.rend(), std::back_inserter(ready),
                   [&](NodeId side) { return --places_[side].unmet == 0; });
    }
    return order;
  }

private:
  struct Place {
    std::vector<NodeId> before;
    /// Without the edges that close a loop. The true side is first.
    std::vector<NodeId> after;
    /// How many forward edges into it start at a statement that has no place yet.
    std::size_t unmet = 0;
    std::size_t loops = 0;
    NodeId innermost_loop = 0;
  };

  /// Counts one more loop around each statement from which an edge leads back to `head`.
  void deepen_loop_at(NodeId head) {
    std::vector<NodeId> pending = places_[head].before;
    while (!pending.empty()) {
      const NodeId id = pending.back();
      pending.pop_back();
      Place& place = places_[id];
      if (id >= head && std::exchange(place.innermost_loop, head) != head) {
        ++place.loops;
        pending.insert(pending.end(), place.before.begin(), place.before.end());
      }
    }
  }

  /// Jumps and merges are the compiler's, and their lines say little.
  [[nodiscard]] unsigned first_line_from(NodeId id) const {
    while (places_[id].after.size() == 1 &&
           (graph_.nodes[id].line == 0 || graph_.nodes[id].operation == Operation::jump)) {
      id = places_[id].after.front();
    }
    return graph_.nodes[id].line;
  }

  /// A line above the branch is a helper's or a loop's step, and so settles nothing.
  [[nodiscard]] bool comes_first(NodeId branch, NodeId side, NodeId other) const {
    const unsigned line = first_line_from(side);
    const unsigned other_line = first_line_from(other);
    if (line != other_line && std::min(line, other_line) >= graph_.nodes[branch].line) {
      return line < other_line;
    }
    return places_[other].loops < std::min(places_[branch].loops, places_[side].loops);
  }

  const ProgramGraph& graph_;
  std::vector<Place> places_;
};

} // namespace

std::string_view side_of(const ProgramGraph& graph, const Edge& edge) {
  const bool is_control =
      edge.kind == EdgeKind::control_flow || edge.kind == EdgeKind::control_dependence;
  if (!is_control || graph.nodes[edge.from].operation != Operation::branch || edge.position > 1) {
    return "";
  }
  return edge.position == 0 ? "true" : "false";
}

Listing::Listing(const ProgramGraph& graph)
    : statements(SourceOrder(graph).statements()), row_of(graph.nodes.size()) {
  for (std::size_t row = 0; row < statements.size(); ++row) {
    row_of[statements[row]] = row;
  }
}

} // namespace metarel::report
