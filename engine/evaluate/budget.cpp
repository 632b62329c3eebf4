#include "engine/evaluate/budget.h"

#include <algorithm>
#include <ctime>

namespace metarel::engine {
namespace {

// In steps: about what a call costs beyond its own, and what recovering from a failure does. Each
// number that it is handed costs one more, as metarel draws, copies and compares it.
constexpr std::uint64_t cost_of_call = 40;
constexpr std::uint64_t cost_of_failure = 2000;
/// Many times what a step takes, so that a slow or busy machine stays within it.
constexpr double seconds_a_step = 200e-9;
constexpr unsigned most_blocked_calls = 4;
/// The first calls are timed one by one, as they show a function that is slow outside its steps.
constexpr std::uint64_t calls_timed_singly = 8;

} // namespace

Budget::Budget(std::uint64_t steps, double spare_seconds, bool* cut_short)
    : steps_(steps), cut_short_(cut_short) {
  restart_clock(spare_seconds);
}

void Budget::restart_clock(double spare_seconds) {
  deadline_ = unexplained_seconds() + spare_seconds;
  ran_late_ = false;
}

double Budget::unexplained_seconds() const {
  return (static_cast<double>(std::clock()) / CLOCKS_PER_SEC) -
         (static_cast<double>(spent_) * seconds_a_step);
}

void Budget::charge(const Values& arguments, const Outcome& outcome, std::uint64_t step_limit) {
  spent_ +=
      std::min(outcome.steps, step_limit) + (outcome.returned() ? cost_of_call : cost_of_failure);
  for (const Value& argument : arguments) {
    spent_ += argument.elements.size();
  }
  if (outcome.ending == Ending::timed_out && outcome.steps < step_limit) {
    ran_late_ = ran_late_ || ++blocked_calls_ >= most_blocked_calls;
  }
  bool is_overdue = false;
  if (++calls_ >= next_look_ || !outcome.returned()) {
    next_look_ = calls_ + std::min<std::uint64_t>(
                              std::max<std::uint64_t>(calls_ / calls_timed_singly, 1), 256);
    is_overdue = unexplained_seconds() > deadline_;
    ran_late_ = ran_late_ || is_overdue;
  }
  if (cut_short_ != nullptr && (is_overdue || outcome.by_clock)) {
    *cut_short_ = true;
  }
}

} // namespace metarel::engine
