#pragma once

#include "analysis/bench/examination.h"

namespace metarel::analysis {

/// Whether it has so many pairs of a target and an output that most must be unrelated.
[[nodiscard]] bool is_wide(const Signature& signature);

/// In a wide function, marks each relation of the catalogue whose output did not move at all when
/// its target was drawn again, on as many inputs as a verdict takes.
void mark_idle(Examination& examination, Bench& bench);

} // namespace metarel::analysis
