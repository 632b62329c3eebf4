#pragma once

#include "analysis/bench/examination.h"

namespace metarel::analysis {

/// Makes what held safe to keep as a test that runs with any seed. It narrows the integer inputs
/// until nothing overflows, which a test could not notice, and tries many more pairs. Each relation
/// that still holds gets its `test`; one that another implies, only with `takes_implied`.
void confirm_for_export(Examination& examination, bool takes_implied);

/// The test of one more law, within the domain that was confirmed. It has no cases if it would
/// fail.
[[nodiscard]] TestPlan confirm_one(Examination& examination, const Law& law);

} // namespace metarel::analysis
