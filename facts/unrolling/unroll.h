#pragma once

#include "core/signature.h"
#include "facts/formulas/formulas.h"

#include <optional>

namespace llvm {
class Function;
}

namespace metarel::facts {

/// Follows a normalised copy with symbols for its data. Loops are unrolled, and both sides of each
/// test of data are taken and joined. Nothing where that takes too long. The copy is changed.
[[nodiscard]] std::optional<Formulas> unroll(llvm::Function& copy, const Signature& signature);

} // namespace metarel::facts
