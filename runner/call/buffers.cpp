#include "runner/call/buffers.h"

#include "core/error.h"
#include "runner/guard/guarded_call.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace metarel::runner {
namespace {

constexpr std::size_t buffer_alignment = 64;
constexpr std::byte canary{0xc5};

constexpr std::uintptr_t end_of_zone_memory(std::size_t zone) {
  return address_map::buffers + (zone * address_map::zone_size) + (address_map::zone_size / 2);
}

} // namespace

std::byte* Buffers::place_bytes(std::size_t zone, std::size_t size, std::size_t aligned_to) {
  constexpr std::size_t least_mapped = std::size_t{1} << 16U;
  const std::uintptr_t end = end_of_zone_memory(zone);
  if (size >= mapped_[zone]) [[unlikely]] {
    const std::size_t wanted = std::max(least_mapped, std::bit_ceil(size + 1));
    try {
      address_map::map(end - wanted, wanted - mapped_[zone]);
      mapped_[zone] = wanted;
    } catch (const MachineError&) {
      refusal_ = std::current_exception();
    }
    if (refusal_) {
      stop_call({Ending::crashed});
    }
  }
  // Each call places its first zone first.
  in_use_.resize(zone == 0 ? 0 : in_use_.size());
  in_use_.push_back(zone);
  const std::uintptr_t begin = (end - size) & ~(aligned_to - 1);
  call_state.bounds[zone] = {begin, size, ~std::size_t{0}, size};
  // The buffer is written afterwards, so this leaves only the slack.
  std::memset(reinterpret_cast<std::byte*>(end - buffer_alignment), static_cast<int>(canary),
              buffer_alignment);
  return reinterpret_cast<std::byte*>(begin);
}

void* Buffers::place(const engine::Block& block) {
  if (block.rows == 0) {
    // A table ends right at the unmapped page, as not every load of a pointer is checked.
    return place_bytes(block.zone, block.size, block.is_table ? alignof(void*) : buffer_alignment);
  }
  // A gap follows each row.
  const std::size_t pitch = std::max(buffer_alignment, std::bit_ceil(2 * block.size));
  Bounds& bounds = call_state.bounds[block.zone];
  if (block.row == 0) {
    place_bytes(block.zone, ((block.rows - 1) * pitch) + block.size, buffer_alignment);
    bounds.row_mask = pitch - 1;
    bounds.row_size = block.size;
  }
  return reinterpret_cast<void*>(bounds.begin + (block.row * pitch));
}

void Buffers::expect(const engine::Block& block) {
  call_state.expected = {static_cast<std::byte*>(place(block)), block.size};
}

bool Buffers::is_near(std::size_t zone, const void* address) const {
  return (reinterpret_cast<std::uintptr_t>(address) - address_map::buffers) >>
             address_map::zone_bits ==
         zone;
}

void Buffers::throw_if_refused() {
  if (refusal_) {
    std::rethrow_exception(std::exchange(refusal_, nullptr));
  }
}

std::optional<std::size_t> Buffers::overrun_zone() const {
  for (const std::size_t zone : in_use_) {
    const Bounds& bounds = call_state.bounds[zone];
    const std::uintptr_t after = bounds.begin + bounds.size;
    if (after < end_of_zone_memory(zone) && *reinterpret_cast<const std::byte*>(after) != canary) {
      return zone;
    }
  }
  return std::nullopt;
}

} // namespace metarel::runner
