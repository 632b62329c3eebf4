#pragma once

#include "analysis/bench/examination.h"

#include <deque>
#include <vector>

namespace metarel::analysis {

/// Whether a call that suits one suits the other. Names may differ, but not change places.
[[nodiscard]] bool have_one_prototype(const Function& first, const Function& second);

/// One version's functions, with the signatures and domains that its laws know, but with another
/// version's code behind them.
class Crossing {
public:
  /// The two must have one prototype, and outlive it. Inputs reach the branches of both, and
  /// first of all they lie at and around `samples`.
  Crossing(const Examination& laws_from, const Examination& code_from,
           std::vector<Values> samples = {});

  /// Whether it has every function that the law calls.
  [[nodiscard]] bool can_run(const Law& law) const;
  [[nodiscard]] Bench bench(const Bench::Limits& limits, Hash seed) const {
    return {subjects_.front(), std::span(subjects_).subspan(1), limits, seed};
  }
  [[nodiscard]] const Subject& subject() const { return subjects_.front(); }
  /// The function with the names that the code gives to it and its variables.
  [[nodiscard]] const Function& as_named() const { return named_; }

private:
  void cross(const Function& known, Function code, const Harness& harness);

  std::deque<Function> functions_;
  /// The function, and then its peers.
  std::vector<Subject> subjects_;
  Function named_;
};

} // namespace metarel::analysis
