#include "facts/view.h"

#include "core/archive.h"
#include "core/lists.h"
#include "extractor/graph/build_graph.h"
#include "facts/formulas/ties.h"
#include "facts/formulas/traits.h"
#include "facts/interpreter.h"
#include "facts/slice.h"
#include "facts/terms/graph_index.h"
#include "facts/unrolling/unroll.h"

namespace metarel::facts {

struct Viewer::Shared {
  Shared(ProgramGraph whole, Signature variables, std::optional<Formulas> unrolled)
      : graph(std::move(whole)), signature(std::move(variables)), index(graph),
        formulas(std::move(unrolled)) {
    if (!graph.nodes.empty()) {
      summary = simplify(lower(graph, index, signature), signature);
    }
  }

  ProgramGraph graph;
  Signature signature;
  GraphIndex index;
  Summary summary;
  std::optional<Formulas> formulas;
};

Viewer::Viewer(llvm::Module& module, const Function& function) {
  std::optional<Formulas> formulas;
  ProgramGraph graph = extractor::build_graph(
      module, function, [&](llvm::Function& copy) { formulas = unroll(copy, function.signature); });
  shared_ = std::make_shared<Shared>(std::move(graph), function.signature, std::move(formulas));
}

Viewer::Viewer(ProgramGraph graph, Signature signature)
    : shared_(std::make_shared<Shared>(std::move(graph), std::move(signature), std::nullopt)) {}

std::string Viewer::saved() const {
  return archive::written(std::pair(shared_->graph, shared_->formulas));
}

Viewer Viewer::restored(std::string_view bytes, Signature signature) {
  auto [graph, formulas] = archive::read<std::pair<ProgramGraph, std::optional<Formulas>>>(bytes);
  Viewer viewer(ProgramGraph{}, Signature{});
  viewer.shared_ =
      std::make_shared<Shared>(std::move(graph), std::move(signature), std::move(formulas));
  return viewer;
}

const ProgramGraph& Viewer::graph() const { return shared_->graph; }

std::vector<VariableId> Viewer::sources_of(VariableId output) const {
  std::set<VariableId> sources;
  if (const std::vector<NodeId> outputs = outputs_of(graph(), output); !outputs.empty()) {
    for (const Node& node : slice(graph(), shared_->index, outputs).graph.nodes) {
      sources.insert(node.variable.value_or(output));
    }
  }
  return {sources.begin(), sources.end()};
}

ProgramGraph Viewer::from(const Target& target) const {
  const auto& [graph, signature, index, summary, formulas] = *shared_;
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
  const auto involves = [&](Ingredient ingredient) {
    return std::ranges::binary_search(part.graph.nodes[focus].facts,
                                      fact(Aspect::ingredient, ingredient));
  };
  part.graph.traits = traits_of(formulas, signature, target,
                                involves(Ingredient::sort) && !involves(Ingredient::unknown_call));
  return std::move(part.graph);
}

std::vector<Fact> Viewer::ties(VariableId output, const Viewer* other) const {
  const Shared& f = *shared_;
  const Shared& g = other != nullptr ? *other->shared_ : f;
  std::vector<Tie> ties = {Tie::unknown};
  if (f.formulas && g.formulas) {
    ties = other != nullptr
               ? ties_between({*f.formulas, f.signature}, output, {*g.formulas, g.signature})
               : ties_in_time({*f.formulas, f.signature}, output);
  }
  return mapped(ties, [](Tie tie) { return trait(Trait::tie, tie); });
}

ProgramGraph view_from(const ProgramGraph& graph, const Signature& signature,
                       const Target& target) {
  return Viewer(graph, signature).from(target);
}

} // namespace metarel::facts
