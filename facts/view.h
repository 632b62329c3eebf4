#pragma once

#include "core/program_graph.h"
#include "core/signature.h"
#include "core/target.h"

#include <memory>
#include <string>

namespace metarel::facts {

/// Shows one function from any of its targets. The work that they share is done once.
class Viewer {
public:
  /// Both must outlive it.
  Viewer(const ProgramGraph& graph, const Signature& signature);

  /// The graph as the kernels see it for one target: cut down to what the output depends on, with
  /// the output as its focus, the target's nodes marked, and value facts on the nodes.
  [[nodiscard]] ProgramGraph from(const Target& target) const;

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
