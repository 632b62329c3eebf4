#pragma once

#include "core/function.h"
#include "core/program_graph.h"
#include "core/target.h"

#include <memory>
#include <string>

namespace llvm {
class Module;
}

namespace metarel::facts {

/// Shows one function from any of its targets. The work that they share is done once. It is cheap
/// to copy.
class Viewer {
public:
  Viewer(llvm::Module& module, const Function& function);
  /// With no code to unroll, it sees no formulas.
  Viewer(ProgramGraph graph, Signature signature);

  /// What took long to make, for `restored` in another process.
  [[nodiscard]] std::string saved() const;
  [[nodiscard]] static Viewer restored(std::string_view bytes, Signature signature);

  [[nodiscard]] const ProgramGraph& graph() const;
  /// The variables from which the output is computed, in ascending order.
  [[nodiscard]] std::vector<VariableId> sources_of(VariableId output) const;

  /// The graph as the kernels see it for one target: cut down to what the output depends on, with
  /// the output as its focus, the target's nodes marked, value facts on the nodes, and its traits.
  [[nodiscard]] ProgramGraph from(const Target& target) const;

  /// Traits of the tie between an output and another function, or else of the output as a stream.
  [[nodiscard]] std::vector<Fact> ties(VariableId output, const Viewer* other) const;

private:
  struct Shared;
  std::shared_ptr<const Shared> shared_;
};

/// For a function with one target.
[[nodiscard]] ProgramGraph view_from(const ProgramGraph& graph, const Signature& signature,
                                     const Target& target);

/// The fact in words, such as "scales with degree 2".
[[nodiscard]] std::string describe(Fact fact);

} // namespace metarel::facts
