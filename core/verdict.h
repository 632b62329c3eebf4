#pragma once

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

} // namespace metarel
