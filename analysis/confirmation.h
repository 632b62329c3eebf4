#pragma once

#include "analysis/examination.h"

namespace metarel::analysis {

/// Makes what held safe to keep as a test that runs with any seed. It narrows the integer inputs
/// until nothing overflows, which a test could not notice, and tries many more pairs.
void confirm_for_export(Examination& examination);

} // namespace metarel::analysis
