#pragma once

#include "analysis/bench/bench.h"
#include "laws/proposals/propose.h"

#include <optional>

namespace metarel::analysis {

/// A law with what its pairs showed.
struct Judged {
  Law law;
  engine::Check check;
  /// As for a `BrokenLaw`.
  double share = 0;
  bool is_clear = false;
};

/// Both are set where it holds in general position but not elsewhere, or at some of its places.
struct Attempt {
  std::optional<Judged> held;
  /// Only for a law that is expected.
  std::optional<Judged> failed;
};

/// Completes a template's law by running it, screens it, and checks it if it passes.
[[nodiscard]] Attempt attempt(Law law, const laws::Template& from, bool is_expected, Bench& bench);

} // namespace metarel::analysis
