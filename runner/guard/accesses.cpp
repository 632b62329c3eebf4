#include "runner/guard/accesses.h"

#include "runner/guard/guarded_call.h"

#include <algorithm>
#include <cstdio>

namespace metarel::runner {
namespace {

[[noreturn, gnu::cold, gnu::noinline]] void stray(std::uintptr_t address, std::size_t size,
                                                  const Bounds& bounds, bool writes) {
  // What is reported is the first byte outside.
  const std::size_t offset = address - bounds.begin;
  const std::size_t in_row = offset & bounds.row_mask;
  if (offset < bounds.size && in_row < bounds.row_size) {
    address += std::min(size, bounds.row_size - in_row);
  }
  stop_call({.ending = Ending::out_of_bounds, .address = address, .writes = writes});
}

[[gnu::noinline]] void check_heap_access(std::uintptr_t address, std::size_t size, bool writes) {
  if (call_state.heap.room_at(address).value_or(0) < size) [[unlikely]] {
    stop_call({Ending::out_of_bounds,
               call_state.heap.was_released(address) ? "memory that it has freed"
                                                     : "outside a block that it allocated",
               address, writes});
  }
}

[[gnu::always_inline]] inline void check_pointer_access(std::uintptr_t address, std::size_t size,
                                                        bool writes) {
  const std::size_t zone = (address - address_map::buffers) >> address_map::zone_bits;
  if (zone >= address_map::buffer_count) {
    if (Heap::holds(address)) {
      check_heap_access(address, size, writes);
    }
    return;
  }
  const Bounds& bounds = call_state.bounds[zone];
  const std::size_t offset = address - bounds.begin;
  if ((offset >= bounds.size || size > bounds.size ||
       (offset & bounds.row_mask) + size > bounds.row_size) &&
      size > 0) [[unlikely]] {
    stray(address, size, bounds, writes);
  }
}

[[gnu::always_inline]] inline void check_variable_access(std::uintptr_t address, std::size_t size,
                                                         std::uintptr_t begin, std::size_t extent,
                                                         const char* name, bool writes) {
  if ((size > extent || address - begin > extent - size) && size > 0) [[unlikely]] {
    std::snprintf(call_state.text.data(), call_state.text.size(), "%s of %.200s",
                  address < begin ? "before the start" : "past the end", name);
    stop_call({Ending::out_of_bounds, call_state.text.data(), address, writes});
  }
}

} // namespace

void accesses::check_read(std::uintptr_t address, std::size_t size) {
  check_pointer_access(address, size, false);
}

void accesses::check_write(std::uintptr_t address, std::size_t size) {
  check_pointer_access(address, size, true);
}

void accesses::check_variable_read(std::uintptr_t address, std::size_t size, std::uintptr_t begin,
                                   std::size_t extent, const char* name) {
  check_variable_access(address, size, begin, extent, name, false);
}

void accesses::check_variable_write(std::uintptr_t address, std::size_t size, std::uintptr_t begin,
                                    std::size_t extent, const char* name) {
  check_variable_access(address, size, begin, extent, name, true);
}

} // namespace metarel::runner
