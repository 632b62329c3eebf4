#pragma once

#include "runner/guard/address_map.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace metarel::runner {

/// What memory holds before the user's code writes it. As a number it is an ordinary one (32.5 in
/// `double`), so that reading it shows in the result; as a pointer it faults.
constexpr std::uint8_t unwritten_byte = 0x40;

/// The heap of the user's code. It is apart from metarel's, so that a stray write cannot reach
/// that, and it can be put back as it was in constant time when nothing was kept in it.
class Heap {
  static constexpr std::size_t size_classes = 32;

public:
  struct Snapshot {
    std::vector<std::byte> content;
    std::array<void*, size_classes> free_lists{};
  };

  /// Null when it is full. `alignment` is a power of two.
  [[nodiscard]] void* allocate(std::size_t size, std::size_t alignment = 16);
  /// False for what is not an allocated block.
  [[nodiscard]] bool release(void* block);
  /// Zero for what is not an allocated block.
  [[nodiscard]] static std::size_t capacity_of(const void* block);
  [[nodiscard]] static bool holds(const void* block) {
    return reinterpret_cast<std::uintptr_t>(block) - address_map::heap < address_map::heap_size;
  }

  [[nodiscard]] std::size_t used() const { return used_; }
  [[nodiscard]] Snapshot snapshot() const;
  void restore(const Snapshot& snapshot);

private:
  std::size_t used_ = 0;
  /// Released blocks, by the logarithm of their size.
  std::array<void*, size_classes> free_lists_{};
};

} // namespace metarel::runner
