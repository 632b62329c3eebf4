#include "runner/guard/waits.h"

#include "runner/guard/clocks.h"
#include "runner/guard/guarded_call.h"

#include <linux/futex.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <ctime>

namespace metarel::runner {
namespace {

/// Seconds; none for a wait without a limit. A negative limit is invalid.
using TimeLimit = std::optional<long double>;

constexpr long double nanosecond = 1e-9L;

TimeLimit duration_at(long long address) {
  const auto* const time = reinterpret_cast<const timespec*>(address);
  if (time == nullptr) {
    return std::nullopt;
  }
  const long double fraction = static_cast<long double>(time->tv_nsec) * nanosecond;
  const bool is_valid = time->tv_nsec >= 0 && time->tv_nsec <= 999'999'999;
  return is_valid ? static_cast<long double>(time->tv_sec) + fraction : -1;
}

/// By the clock that the user's code reads. One step more makes sure that the deadline is reached.
TimeLimit time_until(long long address) {
  const TimeLimit deadline = duration_at(address);
  const auto now = static_cast<long double>(clocks::nanoseconds() - nanoseconds_a_step);
  return deadline && *deadline >= 0 ? std::max(*deadline - (now * nanosecond), 0.0L) : deadline;
}

TimeLimit in_milliseconds(long long count) {
  return static_cast<int>(count) < 0 ? TimeLimit() : static_cast<int>(count) / 1e3L;
}

long time_out(TimeLimit limit, long result) {
  if (!limit) {
    stop_call({Ending::timed_out, "waits for something that cannot happen here"});
  }
  if (*limit < 0) {
    return -EINVAL;
  }
  count_sleep(static_cast<double>(*limit));
  return result;
}

/// Nothing else runs here, so what is not ready at once never will be.
long wait_for_descriptors(const SystemCall& without_waiting, TimeLimit limit) {
  const long ready = without_waiting.make();
  return ready == 0 ? time_out(limit, 0) : ready;
}

long pretend_to_select(const SystemCall& call) {
  const auto& [count, reading, writing, failing, limit_address, unused] = call.arguments;
  timeval none{};
  const SystemCall at_once{SYS_select,
                           {count, reading, writing, failing, reinterpret_cast<long long>(&none)}};
  if (call.number == SYS_pselect6) {
    return wait_for_descriptors(at_once, duration_at(limit_address));
  }
  const auto* const limit = reinterpret_cast<const timeval*>(limit_address);
  return wait_for_descriptors(at_once, limit == nullptr
                                           ? TimeLimit()
                                           : static_cast<long double>(limit->tv_sec) +
                                                 (static_cast<long double>(limit->tv_usec) / 1e6L));
}

long pretend_to_wait_for_futex(const SystemCall& call) {
  const auto& [address, operation, expected, limit, second_address, mask] = call.arguments;
  switch (operation & FUTEX_CMD_MASK) {
  case FUTEX_WAIT:
  case FUTEX_WAIT_BITSET:
    if (*reinterpret_cast<const std::uint32_t*>(address) != static_cast<std::uint32_t>(expected)) {
      return -EAGAIN;
    }
    return time_out((operation & FUTEX_CMD_MASK) == FUTEX_WAIT ? duration_at(limit)
                                                               : time_until(limit),
                    -ETIMEDOUT);
  case FUTEX_WAKE_BITSET:
  case FUTEX_REQUEUE:
  case FUTEX_CMP_REQUEUE:
    return 0; // No other thread waits.
  default:
    return time_out(std::nullopt, 0);
  }
}

} // namespace

std::optional<long> pretend_to_wait(const SystemCall& call) {
  const std::array<long long, 6>& given = call.arguments;
  switch (call.number) {
  case SYS_nanosleep:
    return time_out(duration_at(given[0]), 0);
  case SYS_clock_nanosleep:
    return time_out((given[1] & TIMER_ABSTIME) == 0 ? duration_at(given[2]) : time_until(given[2]),
                    0);
  case SYS_poll:
  case SYS_ppoll:
    return wait_for_descriptors({SYS_poll, {given[0], given[1], 0}}, call.number == SYS_poll
                                                                         ? in_milliseconds(given[2])
                                                                         : duration_at(given[2]));
  case SYS_epoll_wait:
  case SYS_epoll_pwait:
  case SYS_epoll_pwait2:
    return wait_for_descriptors({SYS_epoll_wait, {given[0], given[1], given[2], 0}},
                                call.number == SYS_epoll_pwait2 ? duration_at(given[3])
                                                                : in_milliseconds(given[3]));
  case SYS_select:
  case SYS_pselect6:
    return pretend_to_select(call);
  case SYS_futex:
    return pretend_to_wait_for_futex(call);
  case SYS_rt_sigtimedwait:
    return time_out(duration_at(given[2]), -EAGAIN);
  case SYS_pause:
  case SYS_rt_sigsuspend:
    return time_out(std::nullopt, 0);
  default:
    return std::nullopt;
  }
}

} // namespace metarel::runner
