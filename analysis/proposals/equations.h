#pragma once

#include "analysis/bench/bench.h"

#include <optional>

namespace metarel::analysis {

/// The law's right side is a list of terms. Finds, by regression, the simplest polynomial equation
/// that ties its left side to another call among them. The result is not yet confirmed. Nothing for
/// a function that is itself a simple formula of those terms.
[[nodiscard]] std::optional<Law> find_equation(Law law, Bench& bench);

} // namespace metarel::analysis
