#pragma once

#include <sys/time.h>

#include <cstdint>
#include <ctime>

/// Stand-ins for the library's clocks. Their time jumps between calls and follows the steps within
/// one, so a function that depends on it is seen to vary, and in the same way in every run.
namespace metarel::runner::clocks {

std::int64_t nanoseconds();
std::time_t time(std::time_t* copy);
std::clock_t clock();
int clock_gettime(clockid_t clock, timespec* time);
int timespec_get(timespec* time, int base);
int gettimeofday(timeval* time);

} // namespace metarel::runner::clocks
