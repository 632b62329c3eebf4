#pragma once

#include "analysis/findings/lead.h"

#include <vector>

// How much speaks for a relation having been meant to hold. Weights are in log-odds.
namespace metarel::analysis {

/// From the model alone.
[[nodiscard]] double weight_of(const Expectation& expectation);
/// From the model and from running. Above zero, the lead is a suspect.
[[nodiscard]] double weight_of(const Lead& lead);

/// A weight at or below this cannot be made up for by a repair.
[[nodiscard]] double least_weight_worth_repairing();
/// Whether the model's expectation alone makes a relation worth a closer look.
[[nodiscard]] bool is_expected(const Expectation& expectation);
/// Whether the model is fairly sure that it is not meant to hold.
[[nodiscard]] bool is_unexpected(const Expectation& expectation);
/// Whether the function's name and comment speak against a relation.
[[nodiscard]] bool belies_name(const Expectation& expectation);

[[nodiscard]] std::vector<OrWords<Evidence>> evidence_of(const Lead& lead,
                                                         const Function& function);

} // namespace metarel::analysis
