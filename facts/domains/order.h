#pragma once

#include "core/hash.h"
#include "facts/domains/fingerprints.h"

#include <array>
#include <cstdint>
#include <vector>

namespace metarel::facts {

/// What is shuffled: an array's items or a matrix's numbers, a matrix's rows, or its columns.
enum class Axis : std::uint8_t { items, rows, columns };

/// How a value depends on the order of the target's elements.
struct Order {
  /// What stands between the value and a proof, from the least obstacle to the greatest.
  enum class Doubt : std::uint8_t {
    none,
    ties,         ///< An element is chosen by its value.
    scattered,    ///< Elements are stored at places that their values choose.
    running_mean, ///< From here on, the sites are no longer tracked.
    running_extreme,
    running_total,
    recurrence,
    neighbours,
    positions,
  };

  /// An element that the value is a function of.
  struct Site {
    /// The fingerprint of its index.
    double index = 0;
    LoopSet loops = 0;
    bool operator==(const Site&) const = default;
  };

  Doubt doubt = Doubt::none;
  /// With no site and no doubt, a shuffle leaves the value as it is.
  std::uint8_t site_count = 0;
  std::array<Site, 2> sites{};
  /// For an array: it is shuffled as the target is.
  bool follows = false;
  /// The function that is applied to each element, whatever its index.
  Hash shape = 0;
  /// How many elements have been combined by `fold`, on the way to all of them.
  double count = 1;
  Fold fold = Fold::sum;
  /// It covers the pairs of its element with those on one side, of which the last has none.
  bool is_triangular = false;
  /// It has a summand that tells positions, so only a sum over it can ignore the order.
  bool is_summand = false;
  /// The term joins two such partial results.
  bool joins_parts = false;

  bool operator==(const Order&) const = default;
};

[[nodiscard]] std::vector<Order> orders_of(const Setting& setting, Fingerprints& plain, Axis axis);

} // namespace metarel::facts
