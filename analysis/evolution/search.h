#pragma once

#include "analysis/bench/examination.h"

#include <vector>

namespace metarel::analysis {

/// Relations between calls that held on the few pairs which the search ran. The equalities come
/// first, and among those and among the bounds the shortest. It runs no mutant, and its budget is
/// counted in steps.
[[nodiscard]] std::vector<Law> evolve_laws(const Examination& examination);

} // namespace metarel::analysis
