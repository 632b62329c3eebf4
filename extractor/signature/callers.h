#pragma once

#include "core/function.h"

#include <vector>

namespace llvm {
class Function;
}

namespace metarel::extractor::signature {

/// What every call of the function in its module keeps to. Anybody may call a function that is not
/// private with other values, so there it tells only of a number that is computed from an array.
[[nodiscard]] std::vector<Reading> preconditions_of_callers(llvm::Function& code,
                                                            const Function& function);

} // namespace metarel::extractor::signature
