#pragma once

#include "core/program_graph.h"
#include "core/signature.h"
#include "facts/terms/graph_index.h"
#include "facts/terms/program.h"

#include <vector>

namespace metarel::facts {

/// What a function computes, as terms. Guards against degenerate input are left out, so it holds
/// for ordinary input only.
struct Summary {
  Program program;
  /// The value of each node of the graph. That of a store is the value that it stores.
  std::vector<TermId> nodes;
  /// The conditions on data that were assumed to be false or true.
  std::vector<TermId> guards;
  /// Whether a tiny constant was taken for zero.
  bool ignores_epsilon = false;
  /// Whether short arrays, or the last few elements, are treated apart.
  bool ignores_short_input = false;
};

/// The graph's loops as general recurrences, with no simplification across terms.
[[nodiscard]] Summary lower(const ProgramGraph& graph, const GraphIndex& index,
                            const Signature& signature);

/// Replaces recurrences with counters, folds, element-wise fills and sorts, and drops guards.
[[nodiscard]] Summary simplify(Summary summary, const Signature& signature);

} // namespace metarel::facts
