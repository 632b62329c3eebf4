#pragma once

#include "runner/compile/image.h"
#include "runner/copy/module_copy.h"

namespace metarel::runner {

/// Whether it is a load, store or copy that may leave an argument, a block of the heap or an array.
[[nodiscard]] bool may_stray(llvm::Instruction& instruction);

/// Makes it stop the call before it does.
void check_bounds(llvm::Instruction& access, const CopiedFunction& function, Image& image);

} // namespace metarel::runner
