#pragma once

#include "analysis/bench/bench.h"
#include "core/recording.h"
#include "laws/notation/catalogue.h"
#include "laws/proposals/kin.h"
#include "laws/proposals/templates.h"

#include <cstddef>
#include <deque>
#include <functional>
#include <optional>
#include <set>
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
  Law relation;
  Origin origin = Origin::catalogue;
  Expectation expectation;
  bool required = false;
};

/// What the user's settings ask of a law.
enum class Demand : std::uint8_t { none, ignored, required };

struct RealCall {
  const RecordedInput* input = nullptr;
  /// The function in the state that the program had then. Null where that was not kept.
  Callable* in_state = nullptr;
};

/// The means of running a function. It owns none of them.
struct Harness {
  /// With mutants, if `Options::mutate` is set.
  Callable* callable = nullptr;
  /// The other functions that users' relations call.
  std::vector<Subject> peers;
  /// Compiles the function with all mutants, those for repairs too. It is called only when there
  /// may be a suspect. It may be empty, or return null.
  std::function<Callable*()> open_with_repairs;

  /// The functions that a template may tie to it.
  std::vector<laws::Kin> kin;
  /// Opens one of those, or the function with another signature. It returns null if it cannot.
  std::function<Callable*(const Function&)> open;
  std::function<Demand(const Law&)> demand = [](const Law&) { return Demand::none; };
  /// What the model says of a proposed law. It may be empty.
  std::function<std::optional<double>(const Law&)> probability_of;
  std::span<const RealCall> real_calls;
};

/// What the stages of `examine` share. `candidates`, `broken_by` and `result.relations` run in
/// step.
struct Examination {
  FunctionResult& result;
  const laws::Catalogue& catalogue;
  const Harness& harness;
  Hash seed = 0;
  /// Null where no laws are proposed.
  const laws::Templates* templates = nullptr;
  /// That which a suspect needs.
  double least_confidence = 0;
  /// From the survey.
  std::uint64_t steps_for_a_call = 0;
  /// A deque, as trials point into it while relations are added.
  std::deque<Candidate> candidates;
  std::vector<std::optional<Pair>> broken_by;
  /// Those of the harness that can run, with the domains that they were found to have.
  std::vector<laws::Kin> kin;
  /// Those of the harness, and then the kin.
  std::vector<Subject> peers = harness.peers;
  /// Only for a wide function: for each input, the outputs that it was not seen to move.
  std::vector<std::set<VariableId>> unmoved;

  [[nodiscard]] const Function& function() const { return result.function; }
  [[nodiscard]] const Law& relation(std::size_t index) const { return candidates[index].relation; }
  [[nodiscard]] Bench::Limits limits(std::uint64_t steps, double spare_seconds) const {
    return {steps, spare_seconds, &result.cut_short, steps_for_a_call};
  }
  [[nodiscard]] Bench bench(const Bench::Limits& within, Hash sources_seed) const {
    return {{&result.function, harness.callable}, peers, within, sources_seed};
  }
  /// Whether `unmoved` has its output for each of its inputs.
  [[nodiscard]] bool is_idle(const Target& target) const;
  /// Those that are not idle.
  [[nodiscard]] std::vector<std::size_t> with_verdict(Verdict verdict) const;
  /// Appends a relation that was found by running, and returns its index.
  std::size_t add(Law relation, Origin origin, engine::Check check);
  /// Notes the verdict.
  void record(std::size_t index, engine::Check check);
  /// Shrinks the pair that broke the relation, if one did, to a counterexample.
  void explain(std::size_t index, Bench& bench);
  /// Makes the pair the relation's counterexample, as it is.
  void exhibit(std::size_t index, Bench& bench, Pair pair);
};

/// A result that has all but what running finds.
[[nodiscard]] RelationResult outline_relation(const Function& function, const Candidate& candidate);

} // namespace metarel::analysis
