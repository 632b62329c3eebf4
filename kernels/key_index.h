#pragma once

#include "core/hash.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace metarel::kernels {

/// Numbers hashes from 0, in the order in which they first come. The keys are already well mixed,
/// so this is open addressing on their low bits, with no allocation for each key.
class KeyIndex {
public:
  explicit KeyIndex(std::size_t expected = 0)
      : slots_(std::bit_ceil(std::max<std::size_t>(2 * expected, 64)), empty) {
    keys_.reserve(expected);
  }

  /// The key's number. A new key gets the next one.
  std::uint32_t add(Hash key) {
    const std::size_t slot = slot_of(key);
    if (slots_[slot] != empty) {
      return slots_[slot];
    }
    const auto number = static_cast<std::uint32_t>(keys_.size());
    slots_[slot] = number;
    keys_.push_back(key);
    if (2 * keys_.size() > slots_.size()) {
      grow();
    }
    return number;
  }

  /// For a key that was never added, a number beyond all others.
  [[nodiscard]] std::uint32_t at(Hash key) const { return slots_[slot_of(key)]; }
  [[nodiscard]] std::span<const Hash> keys() const { return keys_; }

private:
  static constexpr std::uint32_t empty = UINT32_MAX;

  [[nodiscard]] std::size_t slot_of(Hash key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = key & mask;
    while (slots_[slot] != empty && keys_[slots_[slot]] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  void grow() {
    slots_.assign(4 * slots_.size(), empty);
    for (std::uint32_t number = 0; number < keys_.size(); ++number) {
      slots_[slot_of(keys_[number])] = number;
    }
  }

  std::vector<std::uint32_t> slots_;
  std::vector<Hash> keys_;
};

} // namespace metarel::kernels
