#pragma once

#include <llvm/IR/Function.h>

#include <cstdint>
#include <span>

namespace metarel::runner {

/// Switches make code several times slower. So a function that has those of `mutants` hands each
/// call to a copy without them, unless one of them is on or the switches are being watched. Call it
/// last, so that both count the same steps.
void add_bypass(llvm::Function& function, std::span<const std::uint32_t> mutants);

} // namespace metarel::runner
