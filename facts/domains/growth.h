#pragma once

#include "facts/domains/order.h"

#include <cstdint>
#include <vector>

namespace metarel::facts {

/// How a value responds when the target is concatenated with more of its kind.
struct Growth {
  enum class Kind : std::uint8_t {
    nothing,     ///< Zero, or not yet known.
    local,       ///< No length and no fold over the target flows into it.
    additive,    ///< The sum of its values on the two parts.
    power,       ///< Repeating the target `k` times multiplies it by `k` to the `degree`.
    exponential, ///< That holds for its logarithm.
    unknown,
  };

  Kind kind = Kind::nothing;
  double degree = 0;
  /// It only holds in the limit of long arrays, as for `n - 1`.
  bool is_rough = false;

  bool operator==(const Growth&) const = default;
};

[[nodiscard]] std::vector<Growth> growths_of(const Setting& setting, Fingerprints& plain,
                                             const std::vector<Order>& orders);

} // namespace metarel::facts
