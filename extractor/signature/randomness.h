#pragma once

#include "extractor/signature/draft.h"

namespace metarel::extractor::signature {

/// The draft's overrides, and one more for each variable that a name shows to be a seed or the
/// state of a generator.
[[nodiscard]] SignatureOverrides with_seeds(const Draft& draft);

/// Sets the function's `generator`. If it has one, or a seed, it counts as random until running
/// shows otherwise.
void find_randomness(const llvm::Function& code, Function& function);

} // namespace metarel::extractor::signature
