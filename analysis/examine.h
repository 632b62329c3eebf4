#pragma once

#include "core/bound_relation.h"
#include "core/callable.h"
#include "core/function.h"
#include "core/results.h"
#include "relations/catalogue.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace metarel::analysis {

/// What the model expects of one relation on one target, without running anything.
struct Expectation {
  /// From what the code does.
  std::optional<double> probability;
  /// From what the code looks like it means.
  std::optional<double> intent;
  /// From the function's name and comment.
  std::optional<double> text;
};

struct Candidate {
  BoundRelation relation;
  Origin origin = Origin::catalogue;
  Expectation expectation;
  bool required = false;
};

/// The result of `predict`: one `RelationResult` for each candidate, in order, and none run.
[[nodiscard]] FunctionResult outline(const Function& function,
                                     std::span<const Candidate> candidates,
                                     const relations::Catalogue& catalogue);

/// Another function that a user's relation calls.
struct Peer {
  const Function* function = nullptr;
  Callable* callable = nullptr;
};

/// The means of running a function. It owns none of them.
struct Harness {
  /// With mutants, if `Options::mutate` is set.
  Callable* callable = nullptr;
  std::vector<Peer> peers;
  /// Compiles the function with all mutants, those for repairs too. It is called at most once, and
  /// only when there may be a suspect. It may be empty, or return null.
  std::function<Callable*()> open_with_repairs;
};

/// Whether a relation that held, and has its `bound`, makes a test that passes.
using ExportCheck = std::function<bool(RelationResult&)>;

struct Options {
  std::uint64_t seed = 0;
  /// Shrink counterexamples, and look for suspects and fragile relations. `label` needs none of it.
  bool findings = true;
  bool discover = false;
  bool mutate = false;
  /// Narrow the domain to what a test can call unguarded, confirm what held on many more pairs,
  /// and keep `RelationResult::bound` for what is fit to export.
  bool for_export = false;
  /// If set, only the relations that it allows are selected.
  ExportCheck can_export;
  /// Told the result so far before any mutant runs, in case the process does not survive them.
  std::function<void(const FunctionResult&)> on_progress;
};

/// Runs the function and completes `result`, which `outline` made from the same candidates.
/// Discovered and composed relations are appended. Every stage has a budget, whatever the
/// function does.
void examine(FunctionResult& result, std::vector<Candidate> candidates,
             const relations::Catalogue& catalogue, const Harness& harness, const Options& options);

} // namespace metarel::analysis
