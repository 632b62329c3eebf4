#pragma once

#include "analysis/bench/examination.h"
#include "analysis/findings/lead.h"

#include <span>

namespace metarel::analysis {

/// Looks for the change of one token that makes the first lead and the most others hold, while the
/// expected relations that held still do and the function does no less. It is confirmed on fresh
/// inputs, and noted in the leads that it mends.
void find_repair(Examination& examination, std::span<Lead> leads);

} // namespace metarel::analysis
