#pragma once

#include "analysis/bench/bench.h"

#include <functional>

namespace metarel::analysis {

/// Whether other numbers in the input, from the place that `start` gives for a call's arguments,
/// change any result. Nothing if no input that was tried reaches that place.
[[nodiscard]] std::optional<bool>
has_influence(VariableId input, Bench& bench,
              const std::function<std::size_t(const Values&)>& start = nullptr);

/// How often other numbers in the input change the output, as a share of the inputs tried.
[[nodiscard]] double share_of_influence(VariableId input, VariableId output, Bench& bench);

} // namespace metarel::analysis
