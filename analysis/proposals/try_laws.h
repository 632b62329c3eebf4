#pragma once

#include "analysis/bench/examination.h"
#include "laws/proposals/propose.h"

#include <span>

namespace metarel::analysis {

/// Appends each law of the templates that holds, and each that is expected or required whether or
/// not it does. Those that were probably meant to hold become suspects.
void try_laws(Examination& examination, std::span<const laws::BranchPoint> branch_points);

/// Adds each predictable law that is violated in every reading, or that holds in one.
void label_laws(Examination& examination);

} // namespace metarel::analysis
