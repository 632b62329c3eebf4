#pragma once

#include "core/function.h"
#include "core/reasons.h"

#include <vector>

namespace metarel::analysis {

/// What the signature's domains ask of an input. Empty for a function that takes anything.
[[nodiscard]] std::vector<Condition> conditions_of(const Function& function);

} // namespace metarel::analysis
