#pragma once

#include "analysis/bench/examination.h"
#include "laws/proposals/templates.h"

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace metarel::analysis {

/// The result of `predict`: one `RelationResult` for each candidate, in order, and none run.
[[nodiscard]] FunctionResult outline(const Function& function,
                                     std::span<const Candidate> candidates,
                                     const laws::Catalogue& catalogue);

struct Options {
  std::uint64_t seed = 0;
  /// Shrink counterexamples, and look for suspects and fragile relations. `label` needs none of it.
  bool findings = true;
  /// That which a suspect needs.
  double least_confidence = 0.5;
  /// If set, inputs are steered into rare branches, and these laws are proposed.
  const laws::Templates* templates = nullptr;
  /// Of those, judge only the predictable ones, and list each whatever its verdict.
  bool labels_laws = false;
  bool discover = false;
  bool mutate = false;
  /// Search for relations that kill the survivors.
  bool evolve = false;
  /// Narrow the domain to what a test can call unguarded, confirm what held on many more pairs,
  /// and give what is fit to export its `RelationResult::test`.
  bool for_export = false;
  /// Confirm what held on fresh inputs, and fill `FunctionResult::held`.
  bool lists_held = false;
  /// Only what real calls bear out is a finding, or breaks a requirement.
  bool monitors = false;
  /// Told the result so far before any mutant runs, in case the process does not survive them.
  std::function<void(const FunctionResult&)> on_progress;
};

/// What a function with a `FunctionResult::change` is set against.
struct Past {
  struct Version {
    Function function;
    std::vector<Candidate> candidates;
    Harness harness;
  };

  std::optional<Version> version;
  std::span<const HeldRelation> held;
};

/// Runs the function and completes `result`, which `outline` made from the same candidates.
/// Proposed, discovered and composed relations are appended. Every stage has a budget, whatever the
/// function does.
void examine(FunctionResult& result, std::vector<Candidate> candidates,
             const laws::Catalogue& catalogue, const Harness& harness, const Options& options,
             Past past = {});

} // namespace metarel::analysis
