#pragma once

#include "analysis/bench/examination.h"

namespace metarel::analysis {

/// Checks every candidate. Each required one goes first, with a budget of its own. The others share
/// one, on `bench`. Returns false if the function's results vary for one input.
[[nodiscard]] bool give_verdicts(Examination& examination, Bench& bench);

/// Gives each violation a counterexample. Where they grow large, only the weightiest get one.
void explain_violations(Examination& examination, Bench& bench);

/// Gives one to each finding that is left without.
void explain_findings(Examination& examination, Bench& bench);

} // namespace metarel::analysis
