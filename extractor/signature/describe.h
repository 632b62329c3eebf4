#pragma once

#include "core/type.h"
#include "extractor/signature/prototype.h"

namespace metarel::extractor::signature {

/// The function's type, as far as the signature's bindings go. Debug info gives neither the format
/// of `long double` nor the width of a `_BitInt`, so this reads them from the code, and tells the
/// signature's variables too.
[[nodiscard]] FunctionType describe(const llvm::Function& code, const Prototype& prototype,
                                    Signature& signature);

} // namespace metarel::extractor::signature
