#include "runner/guard/address_map.h"

#include "core/error.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstring>

namespace metarel::runner::address_map {

bool try_to_map(std::uintptr_t address, std::size_t size) {
  void* const wanted = reinterpret_cast<void*>(address);
  if (mmap(wanted, size, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0) != wanted) {
    return false;
  }
  // Clearing a huge page would take longer than most functions' whole check.
  constexpr std::size_t huge_page = std::size_t{2} << 20U;
  if (size >= huge_page) {
    madvise(wanted, size, MADV_NOHUGEPAGE);
  }
  return true;
}

void map(std::uintptr_t address, std::size_t size) {
  if (!try_to_map(address, size)) {
    throw MachineError(
        fmt::format("cannot reserve {} MB of memory to run it in ({}). Raise the limit "
                    "that `ulimit -v` shows.",
                    size >> 20U, std::strerror(errno)));
  }
}

void zero(std::byte* memory, std::size_t size) {
  constexpr std::size_t page = 4096;
  constexpr std::size_t large = std::size_t{1} << 20U;
  if (size >= large) {
    const std::size_t head = -reinterpret_cast<std::uintptr_t>(memory) % page;
    const std::size_t body = (size - head) / page * page;
    if (madvise(memory + head, body, MADV_DONTNEED) == 0) {
      std::memset(memory, 0, head);
      memory += head + body;
      size -= head + body;
    }
  }
  std::memset(memory, 0, size);
}

} // namespace metarel::runner::address_map
