#pragma once

#include "analysis/bench/bench.h"

#include <cstddef>
#include <optional>

namespace metarel::analysis {

/// What a few pairs of a law showed.
struct Tally {
  std::size_t passed = 0;
  /// Of those, the ones with zero on both sides.
  std::size_t empty = 0;
  /// By no more than an approximation would.
  std::size_t missed = 0;
  std::size_t broke = 0;
  std::optional<Pair> broken_by;

  [[nodiscard]] std::size_t judged() const { return passed + missed + broke; }
  [[nodiscard]] bool is_clean() const { return passed > 2 && passed == judged(); }
  [[nodiscard]] double share_passed() const {
    return broke == 0 ? 1
                      : 1 - (static_cast<double>(broke) / static_cast<double>(judged() - empty));
  }
};

/// Stops at the first pair that fails, and measures no noise where the gap is wide.
[[nodiscard]] Tally screen(const Law& law, Bench& bench);

/// Goes on until `pairs` are judged.
[[nodiscard]] Tally count_breaks(const Law& law, Bench& bench, std::size_t pairs);

/// The law for inputs in general position.
[[nodiscard]] Law in_general(Law law);

} // namespace metarel::analysis
