#pragma once

#include "analysis/bench/examination.h"

namespace metarel::analysis {

/// Runs the relations that held on every mutant, selects a small set, and fills
/// `FunctionResult::mutation`. Composites that the selection takes are appended. With `for_export`,
/// it selects only relations that make a test.
void score_on_mutants(Examination& examination, bool for_export, bool evolves);

} // namespace metarel::analysis
