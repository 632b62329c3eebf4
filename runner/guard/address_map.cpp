#include "runner/guard/address_map.h"

#include "core/error.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstring>

namespace metarel::runner::address_map {

void map(std::uintptr_t address, std::size_t size) {
  void* const wanted = reinterpret_cast<void*>(address);
  if (mmap(wanted, size, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0) != wanted) {
    throw UserError(fmt::format("cannot reserve {} MB of memory to run it in ({}). Raise the limit "
                                "that `ulimit -v` shows.",
                                size >> 20U, std::strerror(errno)));
  }
  // Clearing a huge page would take longer than most functions' whole check.
  madvise(wanted, size, MADV_NOHUGEPAGE);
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
