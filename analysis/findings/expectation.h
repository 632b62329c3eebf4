#pragma once

#include "analysis/bench/examination.h"

// What the model's opinions say of a relation before it is run. They choose the violations that are
// looked into, and their order.
namespace metarel::analysis {

/// Without an opinion, a little below zero.
[[nodiscard]] double log_odds(std::optional<double> probability);
/// On intent, or on the code as it is where the model saw no faulty variants.
[[nodiscard]] std::optional<double> opinion_on_code(const Expectation& expectation);

/// Higher for a relation that is more expected.
[[nodiscard]] double rank_of(const Expectation& expectation);
[[nodiscard]] bool is_expected(const Expectation& expectation);
/// Whether the model is fairly sure that it is not meant to hold.
[[nodiscard]] bool is_unexpected(const Expectation& expectation);
/// Whether the function's name and comment leave little doubt that it is meant.
[[nodiscard]] bool is_promised(const Expectation& expectation);
/// Whether they speak against it.
[[nodiscard]] bool belies_name(const Expectation& expectation);

} // namespace metarel::analysis
