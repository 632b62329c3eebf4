#pragma once

#include "analysis/bench/bench.h"

#include <functional>

namespace metarel::analysis {

/// Whether other numbers in the input, from the place that `start` gives for a call's arguments,
/// change any result. Nothing if no input that was tried reaches that place.
[[nodiscard]] std::optional<bool>
has_influence(VariableId input, Bench& bench,
              const std::function<std::size_t(const Values&)>& start = nullptr);

} // namespace metarel::analysis
