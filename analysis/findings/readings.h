#pragma once

#include "analysis/findings/lead.h"

namespace metarel::analysis {

/// Doubts how the function was called or read. Notes in the lead's finding the readings under which
/// it does not break, and returns whether they are likely enough to excuse it.
[[nodiscard]] bool is_excused(Lead& lead, Examination& examination);

} // namespace metarel::analysis
