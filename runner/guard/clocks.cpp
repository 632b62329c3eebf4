#include "runner/guard/clocks.h"

#include "runner/guard/call_state.h"

namespace metarel::runner {
namespace {

constexpr std::int64_t nanoseconds_a_second = 1'000'000'000;
constexpr std::int64_t nanoseconds_a_microsecond = 1000;
constexpr std::int64_t first_moment = 1'700'000'000 * nanoseconds_a_second;

} // namespace

std::int64_t clocks::nanoseconds() {
  // Calls start about a minute apart, and unevenly, so that no remainder of the time stays the
  // same.
  constexpr unsigned gap_bits = 36;
  constexpr std::uint64_t scatter = 0x9e37'79b9'7f4a'7c15;
  constexpr std::uint64_t most_calls = std::uint64_t{1} << 26U;
  const std::uint64_t call = call_state.serial % most_calls;
  const std::uint64_t start = (call << gap_bits) + (call * scatter >> (64 - gap_bits));
  const std::int64_t steps =
      static_cast<std::int64_t>(call_state.step_budget) - call_state.steps_left;
  return first_moment + static_cast<std::int64_t>(start) + (steps * nanoseconds_a_step);
}

std::time_t clocks::time(std::time_t* copy) {
  const std::time_t now = nanoseconds() / nanoseconds_a_second;
  if (copy != nullptr) {
    *copy = now;
  }
  return now;
}

std::clock_t clocks::clock() { return (nanoseconds() - first_moment) / nanoseconds_a_microsecond; }

int clocks::clock_gettime(clockid_t /*clock*/, timespec* time) {
  *time = {nanoseconds() / nanoseconds_a_second, nanoseconds() % nanoseconds_a_second};
  return 0;
}

int clocks::timespec_get(timespec* time, int base) {
  clocks::clock_gettime(CLOCK_REALTIME, time);
  return base;
}

int clocks::gettimeofday(timeval* time) {
  if (time != nullptr) {
    *time = {nanoseconds() / nanoseconds_a_second,
             nanoseconds() % nanoseconds_a_second / nanoseconds_a_microsecond};
  }
  return 0;
}

} // namespace metarel::runner
