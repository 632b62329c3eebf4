#pragma once

#include "core/number.h"

#include <vector>

namespace llvm {
class Function;
}

namespace metarel::extractor {

/// The finite numbers that the function and its nearest helpers compare or compute with, in
/// ascending order. Where there are many, thresholds come before coefficients.
[[nodiscard]] std::vector<Number> constants_in(const llvm::Function& function);

} // namespace metarel::extractor
