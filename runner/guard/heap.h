#pragma once

#include "runner/guard/address_map.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace metarel::runner {

/// What memory holds before the user's code writes it. As a number it is an ordinary one (32.5 in
/// `double`), so that reading it shows in the result; as a pointer it faults.
constexpr std::uint8_t unwritten_byte = 0x40;

/// The heap of the user's code. It is apart from metarel's, so that a stray write cannot reach
/// that, and it can be put back as it was in constant time when nothing was kept in it.
///
/// Each block lies in a slot whose size is a power of two, and each such size has a region to
/// itself. So any address leads to its block's bounds in a few instructions.
class Heap {
  struct Region {
    std::size_t used = 0;
    void* free_slot = nullptr;
  };
  /// By the logarithm of their slots' size.
  using Regions = std::array<Region, address_map::heap_regions>;

public:
  /// The most that all slots together may take.
  static constexpr std::size_t capacity = std::size_t{1} << 30U;

  struct Snapshot {
    Regions regions{};
    /// What the regions hold, one after another.
    std::vector<std::byte> content;
  };

  /// Null when it is full. `alignment` is a power of two.
  [[nodiscard]] void* allocate(std::size_t size, std::size_t alignment = 16);
  /// False for what is not an allocated block.
  [[nodiscard]] bool release(void* block);

  [[nodiscard]] static bool holds(std::uintptr_t address) {
    return address - address_map::heap < address_map::heap_regions << address_map::heap_region_bits;
  }
  [[nodiscard]] static bool holds(const void* block) {
    return holds(reinterpret_cast<std::uintptr_t>(block));
  }
  /// The bytes from an address that it holds to the end of the allocated block there, if any.
  [[nodiscard]] std::optional<std::size_t> room_at(std::uintptr_t address) const;
  [[nodiscard]] bool was_released(std::uintptr_t address) const;

  [[nodiscard]] std::size_t used() const { return used_; }
  [[nodiscard]] Snapshot snapshot() const;
  void restore(const Snapshot& snapshot);

private:
  struct Slot;
  [[nodiscard]] Slot* slot_at(std::uintptr_t address) const;
  [[nodiscard]] Slot* take_slot(std::size_t region);

  std::size_t used_ = 0;
  Regions regions_{};
  std::array<std::size_t, address_map::heap_regions> mapped_{};
};

} // namespace metarel::runner
