#pragma once

#include "core/signature.h"

namespace llvm {
class Function;
}

namespace metarel::extractor {

/// Adds to the module a function that lays out the parameters of `callee`, calls it, and passes
/// each output to a marker. It takes one number or buffer for each variable, so that records,
/// containers and the ABI vanish once the call is inlined.
///
/// Where the signature does not say how to make the call, it takes the arguments of `callee`.
[[nodiscard]] llvm::Function& make_wrapper(llvm::Function& callee, const Signature& signature);

} // namespace metarel::extractor
