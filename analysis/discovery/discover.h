#pragma once

#include "analysis/bench/examination.h"

namespace metarel::analysis {

/// Searches for the constants of `f(a*x + b) == p*f(x) + q`, and of quadratic forms in those two
/// results, and appends the relations that hold on fresh inputs and follow from no known one.
void discover_relations(Examination& examination);

} // namespace metarel::analysis
