#pragma once

#include "facts/domains/interval.h"
#include "facts/domains/symmetry.h"

#include <cstdint>
#include <vector>

namespace metarel::facts {

/// The ways in which a value may move. With neither, it stays as it is.
struct Trend {
  bool rises = false;
  bool falls = false;
  /// It rests on a guess, such as that the pieces of a function meet.
  bool guessed = false;

  bool operator==(const Trend&) const = default;
};

/// What happens to a target whose values are at least 1.
enum class Move : std::uint8_t { shift, scale, invert, append };

/// The trend of each live term. `ranges` must hold before the move, after it and in between.
[[nodiscard]] std::vector<Trend> trends_of(const Setting& setting, Symmetry& symmetry,
                                           const std::vector<Interval>& ranges, Move move);

} // namespace metarel::facts
