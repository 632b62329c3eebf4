#pragma once

#include <cstddef>
#include <cstdint>

namespace metarel {

enum class Verdict : std::uint8_t { not_run, held, violated, inconclusive };

/// Why a law is inconclusive.
enum class Doubt : std::uint8_t {
  none,
  results_vary,
  never_varied,
  // Too few pairs were judged, because ...
  too_slow,
  changes_leave_domain,
  unjudged,
};

/// How far the two sides of a claim lie apart, over many runs of random code.
struct Contrast {
  /// Of each side. Zero where both agreed for each seed, so that nothing had to be estimated.
  std::size_t samples = 0;
  /// The largest gap between the two distribution functions, from 0 to 1. Zero for a claim about
  /// means alone.
  double distance = 0;
  /// The difference of the means, in standard deviations of one result.
  double shift = 0;
  double left_mean = 0;
  double right_mean = 0;
  /// For this one comparison, with no correction. The engine leaves it as it is.
  double p_value = 1;

  bool operator==(const Contrast&) const = default;
};

} // namespace metarel
