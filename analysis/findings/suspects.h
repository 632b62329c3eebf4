#pragma once

#include "analysis/examination.h"

namespace metarel::analysis {

/// Finds the conditions under which violated relations break, and marks as suspects those that
/// were probably meant to hold.
void find_suspects(Examination& examination, Bench& bench);

} // namespace metarel::analysis
