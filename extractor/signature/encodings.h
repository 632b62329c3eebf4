#pragma once

#include "core/overrides.h"
#include "core/signature.h"

namespace llvm {
class Function;
}

namespace metarel::extractor::signature {

/// Reads from the shifts, masks and limits in the code what its integers stand for.
void find_encodings(const llvm::Function& code, Signature& signature,
                    const SignatureOverrides& overrides);

} // namespace metarel::extractor::signature
