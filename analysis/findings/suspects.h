#pragma once

#include "analysis/bench/examination.h"

namespace metarel::analysis {

/// The violated relations: those that are required, and then the likeliest to have been meant. Work
/// on them goes in this order, in case its budget runs out.
[[nodiscard]] std::vector<std::size_t> violations_by_weight(const Examination& examination);

/// Finds the conditions under which violated relations break, and marks as suspects those that
/// were probably meant to hold.
void find_suspects(Examination& examination, Bench& bench);

} // namespace metarel::analysis
