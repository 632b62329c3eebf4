#pragma once

#include "analysis/bench/examination.h"

namespace metarel::analysis {

/// Puts what held on the earlier version to today's code, and notes regressions and differences.
/// Takes back the findings that the earlier version had too.
void compare_versions(Examination& earlier, Examination& today);

} // namespace metarel::analysis
