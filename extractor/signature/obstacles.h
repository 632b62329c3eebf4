#pragma once

#include "extractor/signature/draft.h"

namespace metarel::extractor::signature {

/// Sets the status of a function whose signature is filled in, and says what would mend it.
void judge_runnability(const Draft& draft, Function& function);

[[nodiscard]] Obstacle missing_debug_info(const Function& function);

} // namespace metarel::extractor::signature
