#pragma once

#include "analysis/bench/bench.h"

#include <optional>

namespace metarel::analysis {

/// An input that gives NaN or infinity, although the results on the way to it tend to a value.
struct LostLimit {
  Values input;
  Number limit = 0;
};

/// For a function of a few scalars. It looks at large values, and around the drawn inputs that give
/// no result.
[[nodiscard]] std::optional<LostLimit> find_lost_limit(VariableId output, Bench& bench);

} // namespace metarel::analysis
