#pragma once

#include "analysis/bench/examination.h"

namespace metarel::analysis {

/// The one suspect of random code: by its name it picks or shuffles an array's items, and by
/// running it favours some of their places.
void find_bias(Examination& examination, Bench& bench);

} // namespace metarel::analysis
