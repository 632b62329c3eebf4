#pragma once

#include "core/outcome.h"
#include "core/value.h"

#include <cstdint>

namespace metarel::engine {

/// What may be spent on one stage of the work. It counts steps, metarel's own too, so that results
/// do not depend on the machine or its load. The clock matters only where time runs far ahead of
/// the steps, as it does for a function that is slow inside a library.
class Budget {
public:
  /// `spare_seconds` is the processor time allowed beyond what the steps account for. `cut_short`
  /// is set if the clock ends a call or the stage.
  Budget(std::uint64_t steps, double spare_seconds, bool* cut_short = nullptr);

  void charge(const Values& arguments, const Outcome& outcome, std::uint64_t step_limit);
  /// Keeps the steps, and forgets the time that has passed.
  void restart_clock(double spare_seconds);

  [[nodiscard]] bool is_spent() const { return spent_ >= steps_ || ran_late_; }
  /// Time has run out. Work in hand may finish when steps run out, but not then.
  [[nodiscard]] bool is_late() const { return ran_late_; }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  [[nodiscard]] std::uint64_t left() const { return is_spent() ? 0 : steps_ - spent_; }

private:
  /// Processor time, less what the steps account for.
  [[nodiscard]] double unexplained_seconds() const;

  std::uint64_t steps_;
  bool* cut_short_;
  std::uint64_t spent_ = 0;
  std::uint64_t calls_ = 0;
  std::uint64_t next_look_ = 0;
  unsigned blocked_calls_ = 0;
  double deadline_ = 0;
  bool ran_late_ = false;
};

} // namespace metarel::engine
