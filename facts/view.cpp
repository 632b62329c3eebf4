#include "facts/view.h"

#include "core/lists.h"
#include "facts/interpreter.h"
#include "facts/slice.h"
#include "facts/terms/graph_index.h"

namespace metarel::facts {

struct Viewer::Shared {
  Shared(const ProgramGraph& whole, const Signature& variables)
      : graph(whole), signature(variables), index(whole) {
    if (!graph.nodes.empty()) {
      summary = simplify(lower(graph, index, signature), signature);
    }
  }

  const ProgramGraph& graph;
  const Signature& signature;
  GraphIndex index;
  Summary summary;
};

Viewer::Viewer(const ProgramGraph& graph, const Signature& signature)
    : shared_(std::make_shared<Shared>(graph, signature)) {}

ProgramGraph Viewer::from(const Target& target) const {
  const auto& [graph, signature, index, summary] = *shared_;
  const std::vector<NodeId> outputs = outputs_of(graph, target.of);
  if (outputs.empty()) {
    return graph;
  }
  Slice part = slice(graph, index, outputs);
  const auto terms = mapped(part.origins, [&](NodeId origin) { return summary.nodes[origin]; });
  const Setting setting(summary.program, signature, target, terms);
  Interpreter interpreter(setting);
  // The output goes first, so that a large function spends its budget there.
  const NodeId focus = *part.graph.focus;
  part.graph.nodes[focus].facts = interpreter.output_facts(terms[focus], summary);
  for (NodeId id = 0; id < terms.size(); ++id) {
    Node& node = part.graph.nodes[id];
    if (setting.has_target(terms[id]) && id != focus) {
      node.facts = interpreter.brief_facts(terms[id]);
    }
    if (setting.has_target(terms[id]) ||
        (node.operation == Operation::parameter && node.variable &&
         setting.is_target(static_cast<std::uint32_t>(*node.variable)))) {
      node.role = NodeRole::target;
    }
  }
  return std::move(part.graph);
}

ProgramGraph view_from(const ProgramGraph& graph, const Signature& signature,
                       const Target& target) {
  return Viewer(graph, signature).from(target);
}

} // namespace metarel::facts
