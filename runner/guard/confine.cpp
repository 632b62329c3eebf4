#include "runner/guard/confine.h"

#include "core/descriptor.h"
#include "core/error.h"
#include "runner/guard/call_state.h"
#include "runner/guard/signals.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <string>

namespace metarel::runner {
namespace {

void close_between(unsigned first, unsigned last) {
  if (first > last || close_range(first, last, 0) == 0) {
    return;
  }
  // Kernels before 5.9.
  const auto open_max = static_cast<unsigned>(std::min(sysconf(_SC_OPEN_MAX), 1L << 16U));
  for (unsigned descriptor = first; descriptor <= std::min(last, open_max); ++descriptor) {
    close(static_cast<int>(descriptor));
  }
}

void cut_off_descriptors(std::vector<int> kept) {
  const int nowhere = open("/dev/null", O_RDWR);
  if (nowhere < 0) {
    throw MachineError("cannot open /dev/null, where the output of the code under test goes. "
                       "Check that it exists, and the limit that `ulimit -n` shows.");
  }
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (std::ranges::count(kept, stream) == 0) {
      dup2(nowhere, stream);
    }
  }
  std::ranges::sort(kept);
  unsigned first = STDERR_FILENO + 1;
  for (const int descriptor : kept) {
    if (descriptor > STDERR_FILENO) {
      close_between(first, static_cast<unsigned>(descriptor) - 1);
      first = static_cast<unsigned>(descriptor) + 1;
    }
  }
  close_between(first, ~0U);
}

/// Bounds what the user's heap, libraries, `mmap` and metarel itself can take together.
void cap_memory() {
  constexpr rlim_t allowance = rlim_t{3} << 30U;
  std::string pages;
  if (Descriptor(open("/proc/self/statm", O_RDONLY)).read_all(pages)) {
    rlimit limit{};
    getrlimit(RLIMIT_AS, &limit);
    const rlim_t mapped =
        std::strtoull(pages.c_str(), nullptr, 10) * static_cast<rlim_t>(getpagesize());
    rlimit data{};
    getrlimit(RLIMIT_DATA, &data);
    call_state.memory_is_scarce = std::min(limit.rlim_cur, data.rlim_cur) < mapped + allowance;
    limit.rlim_cur = std::min(limit.rlim_cur, mapped + allowance);
    setrlimit(RLIMIT_AS, &limit);
  }
}

} // namespace

void confine_process(const SystemCallFilter& filter, int channel, std::vector<int> kept) {
  call_state.channel = channel;
  kept.push_back(channel);
  cut_off_descriptors(std::move(kept));
  address_map::map(address_map::stack_top - address_map::stack_size, address_map::stack_size);
  address_map::map(address_map::marks, address_map::mark_count * sizeof call_state.serial);
  address_map::map(address_map::operands, address_map::operand_count * 2 * sizeof(double));
  cap_memory();
  catch_signals();
  filter.install();
}

} // namespace metarel::runner
