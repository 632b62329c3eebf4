#pragma once

#include <llvm/IR/Instruction.h>

namespace metarel::runner {

/// A signed operation, an unsigned product or total, or a narrowing conversion.
[[nodiscard]] bool may_overflow(const llvm::Instruction& instruction);

/// Makes it set `CallState::integer_overflow` when it loses part of its result.
void note_overflow(llvm::Instruction& instruction);

} // namespace metarel::runner
