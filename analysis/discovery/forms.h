#pragma once

#include "analysis/bench/examination.h"

namespace metarel::analysis {

/// Tries a few common relations and bounds that the catalogue lacks, on the default target, and
/// appends those that hold and that no built-in one covers.
void discover_forms(Examination& examination, Bench& bench, const engine::Effort& effort);

} // namespace metarel::analysis
