#pragma once

#include "analysis/bench/examination.h"

namespace metarel::analysis {

/// Tries the relations that held at extreme magnitudes, and marks as fragile those that
/// break although the right answer can be represented.
void find_fragile(Examination& examination, Bench& bench);

} // namespace metarel::analysis
