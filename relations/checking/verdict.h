#pragma once

#include "core/results.h"
#include "relations/checking/pair_stream.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace metarel::relations {

/// When to stop looking for a violation.
struct Effort {
  std::size_t pairs = 0;
  std::uint64_t steps = 0;
};

inline constexpr std::string_view varying_results = "its results vary for one input";

struct Check {
  Verdict verdict = Verdict::inconclusive;
  /// Why it is inconclusive.
  std::string reason;
  std::size_t pairs_judged = 0;
  /// One input gave different results.
  bool varies = false;
  /// The first pair that broke it.
  std::optional<Pair> broken_by;
  /// The first follow-up that crashed, overran or hung.
  std::optional<Incident> breakdown;
};

[[nodiscard]] Check check_relation(Trial& trial, Sources& sources, const Effort& effort);

} // namespace metarel::relations
