#pragma once

#include "facts/unrolling/numbers.h"

#include <llvm/ADT/ArrayRef.h>

#include <optional>

namespace llvm {
class Instruction;
class Type;
} // namespace llvm

namespace metarel::facts {

/// The bits that a value of the type has in a register.
[[nodiscard]] unsigned width_of(const llvm::Instruction& user, llvm::Type* type);

/// The result of an instruction that touches no memory and makes no choice. Nothing for any other,
/// or for one that has no model.
[[nodiscard]] std::optional<Bits> operate(Algebra& algebra, const llvm::Instruction& instruction,
                                          llvm::ArrayRef<Bits> operands);

} // namespace metarel::facts
