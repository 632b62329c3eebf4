#include "runner/call/buffers.h"

#include "core/error.h"
#include "runner/guard/call_state.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace metarel::runner {
namespace {

constexpr std::byte canary{0xc5};

constexpr std::uintptr_t end_of_zone_memory(std::size_t zone) {
  return address_map::buffers + (zone * address_map::zone_size) + (address_map::zone_size / 2);
}

} // namespace

std::byte* Buffers::place(std::size_t zone, std::size_t size, std::size_t aligned_to) {
  constexpr std::size_t least_mapped = std::size_t{1} << 16U;
  constexpr std::size_t largest = std::size_t{1} << 28U;
  const std::uintptr_t end = end_of_zone_memory(zone);
  if (size >= mapped_[zone]) [[unlikely]] {
    if (size > largest) {
      throw UserError("an argument would take more than 256 MB. Give its length a smaller range in "
                      "metarel.toml.");
    }
    const std::size_t wanted = std::max(least_mapped, std::bit_ceil(size + 1));
    address_map::map(end - wanted, wanted - mapped_[zone]);
    mapped_[zone] = wanted;
  }
  const std::uintptr_t begin = (end - size) & ~(aligned_to - 1);
  call_state.bounds[zone] = {begin, size, ~std::size_t{0}, size};
  auto* const buffer = reinterpret_cast<std::byte*>(begin);
  // The buffer is written afterwards, so this leaves only the slack.
  std::memset(reinterpret_cast<std::byte*>(end - alignment), static_cast<int>(canary), alignment);
  return buffer;
}

std::byte* Buffers::place_rows(std::size_t zone, std::size_t rows, std::size_t row_size) {
  const std::size_t pitch = row_pitch(row_size);
  std::byte* const buffer = place(zone, rows == 0 ? 0 : ((rows - 1) * pitch) + row_size);
  call_state.bounds[zone].row_mask = pitch - 1;
  call_state.bounds[zone].row_size = row_size;
  return buffer;
}

std::size_t Buffers::row_pitch(std::size_t row_size) {
  return std::max(alignment, std::bit_ceil(2 * row_size));
}

bool Buffers::is_overrun(std::size_t zone) {
  const Bounds& bounds = call_state.bounds[zone];
  const std::uintptr_t after = bounds.begin + bounds.size;
  return after < end_of_zone_memory(zone) && *reinterpret_cast<const std::byte*>(after) != canary;
}

} // namespace metarel::runner
