#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstddef>
#include <vector>

namespace llvm {
class Function;
}

namespace metarel::extractor::signature {

/// The function, and then what it calls, nearest first, up to `most` in all. A callee that fails
/// `is_helper` is neither listed nor entered.
[[nodiscard]] std::vector<const llvm::Function*>
with_helpers(const llvm::Function& function, std::size_t most,
             llvm::function_ref<bool(const llvm::Function&)> is_helper);

} // namespace metarel::extractor::signature
