#include "facts/view.h"

#include "facts/graph_index.h"
#include "facts/slice.h"

#include <algorithm>

namespace metarel::facts {

ProgramGraph view_from(const ProgramGraph& graph, const Signature&, const Target& target) {
  const GraphIndex index(graph);
  const std::vector<NodeId> outputs = outputs_of(graph, target.of);
  ProgramGraph marked = graph;
  if (outputs.empty()) {
    return marked;
  }
  for (Node& node : marked.nodes) {
    if (node.variable && std::ranges::count(target.on, *node.variable) > 0) {
      node.role = NodeRole::target;
    }
  }
  marked.focus = outputs.back();
  return slice(std::move(marked), index, outputs);
}

std::string describe(Fact fact) { return "fact " + std::to_string(fact.aspect); }

} // namespace metarel::facts
