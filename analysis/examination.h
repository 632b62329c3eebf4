#pragma once

#include "analysis/examine.h"
#include "relations/checking/verdict.h"

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

namespace metarel::analysis {

/// A function and its peers, callable within one budget, with the sources drawn for it so far.
class Bench {
public:
  struct Limits {
    std::uint64_t steps = 0;
    /// These two are as for a `Budget`.
    double spare_seconds = 0;
    bool* cut_short = nullptr;
    std::uint64_t steps_for_a_call = 0;
  };

  Bench(const Function& function, Callable& callable, std::span<const Peer> peers,
        const Limits& limits, Hash seed);
  Bench(const Bench&) = delete;
  Bench(Bench&&) = delete;
  Bench& operator=(const Bench&) = delete;
  Bench& operator=(Bench&&) = delete;
  ~Bench() = default;

  /// The relation must outlive the trial.
  [[nodiscard]] relations::Trial trial(const BoundRelation& relation) {
    return {relation, caller_, peers_};
  }
  [[nodiscard]] relations::Check check(const BoundRelation& relation,
                                       const relations::Effort& effort);

  void renew_budget(const Limits& limits) {
    budget_ = {limits.steps, limits.spare_seconds, limits.cut_short};
  }

  [[nodiscard]] relations::Caller& caller() { return caller_; }
  [[nodiscard]] relations::Sources& sources() { return sources_; }
  [[nodiscard]] relations::Budget& budget() { return budget_; }

private:
  relations::Budget budget_;
  relations::Caller caller_;
  std::vector<relations::Caller> peers_;
  relations::Sources sources_;
};

/// What the stages of `examine` share. `candidates`, `broken_by` and `result.relations` run in
/// step.
struct Examination {
  FunctionResult& result;
  const relations::Catalogue& catalogue;
  const Harness& harness;
  Hash seed = 0;
  /// From the survey.
  std::uint64_t steps_for_a_call = 0;
  /// A deque, as trials point into it while relations are added.
  std::deque<Candidate> candidates;
  std::vector<std::optional<relations::Pair>> broken_by;

  [[nodiscard]] const Function& function() const { return result.function; }
  [[nodiscard]] const BoundRelation& relation(std::size_t index) const {
    return candidates[index].relation;
  }
  [[nodiscard]] Bench::Limits limits(std::uint64_t steps, double spare_seconds) const {
    return {steps, spare_seconds, &result.cut_short, steps_for_a_call};
  }
  [[nodiscard]] std::vector<std::size_t> with_verdict(Verdict verdict) const;
  /// Appends a relation that was found to hold, and returns its index.
  std::size_t add_held(BoundRelation relation, Origin origin, std::size_t pairs_judged);
  /// Notes the verdict.
  void record(std::size_t index, relations::Check check);
  /// Shrinks the pair that broke the relation, if one did, to a counterexample.
  void explain(std::size_t index, Bench& bench);
};

/// A result that has all but what running finds.
[[nodiscard]] RelationResult outline_relation(const Function& function, const Candidate& candidate);

} // namespace metarel::analysis
