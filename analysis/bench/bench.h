#pragma once

#include "analysis/bench/subject.h"
#include "engine/judge/verdict.h"

#include <cstdint>
#include <span>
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

  Bench(const Subject& subject, std::span<const Subject> peers, const Limits& limits, Hash seed);
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;
  ~Bench() = default;

  /// The law must outlive the trial.
  [[nodiscard]] engine::Trial trial(const Law& law);
  [[nodiscard]] engine::Check check(const Law& law, const engine::Effort& effort);
  /// One for each `FunctionId` of the law.
  [[nodiscard]] std::vector<Subject> subjects_of(const Law& law) const;

  /// Later calls run this mutant of the function, or the original. A peer that shares the mutated
  /// code gets the mutant too, as it would if the source were changed.
  void switch_to(std::optional<MutantId> mutant);
  [[nodiscard]] std::optional<MutantId> mutant() const { return mutant_; }

  void renew_budget(const Limits& limits) {
    budget_ = {limits.steps, limits.spare_seconds, limits.cut_short};
  }

  [[nodiscard]] const Subject& subject() const { return subjects_.front(); }
  [[nodiscard]] engine::Caller& caller() { return callers_.front(); }
  [[nodiscard]] engine::Sources& sources() { return sources_; }
  [[nodiscard]] engine::Budget& budget() { return budget_; }

private:
  /// Where the law's functions are in `subjects_` and `callers_`.
  [[nodiscard]] std::vector<std::size_t> places_of(const Law& law) const;

  engine::Budget budget_;
  std::vector<Subject> subjects_;
  std::vector<engine::Caller> callers_;
  engine::Sources sources_;
  std::optional<MutantId> mutant_;
};

} // namespace metarel::analysis
