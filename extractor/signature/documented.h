#pragma once

#include "core/function.h"

#include <vector>

namespace metarel::extractor::signature {

/// The ranges, values and orders that the function's comment asks of its inputs.
[[nodiscard]] std::vector<Reading> documented_preconditions(const Function& function);

} // namespace metarel::extractor::signature
