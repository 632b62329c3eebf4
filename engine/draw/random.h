#pragma once

#include "core/hash.h"
#include "core/number.h"

#include <cstddef>

namespace metarel::engine {

/// SplitMix64. Unlike the standard distributions, it draws the same on every platform. Never draw
/// twice in the operands of one expression, as compilers differ in their order.
class Random {
public:
  explicit Random(Hash seed) : state_(seed) {}

  Hash bits() { return scramble(state_ += 0x9e3779b97f4a7c15ULL); }
  /// From 0 to `count` - 1, for a count below 2^32.
  std::size_t below(std::size_t count) { return ((bits() >> 32U) * count) >> 32U; }
  /// Both ends are included.
  std::size_t between(std::size_t low, std::size_t high) { return low + below(high - low + 1); }
  bool one_in(std::size_t count) { return below(count) == 0; }
  /// From 0 to below 1.
  double fraction() {
    constexpr double unit = two_to(-53);
    return static_cast<double>(static_cast<std::int64_t>(bits() >> 11U)) * unit;
  }

  template <class Choices> auto pick(const Choices& choices) {
    return choices[below(choices.size())];
  }

private:
  Hash state_;
};

} // namespace metarel::engine
