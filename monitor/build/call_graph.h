#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

// What follows from who calls whom, in a whole program that is not yet optimised.
namespace metarel::monitor {

using Functions = llvm::SetVector<llvm::Function*>;

/// The functions, and all that lead to one by direct calls through functions that pass.
[[nodiscard]] Functions with_callers(Functions functions,
                                     llvm::function_ref<bool(const llvm::Function&)> passes);

/// Those whose result may depend on more than their arguments.
[[nodiscard]] Functions stateful_functions(llvm::Module& module);

/// Those that take long enough for a test on each call to go unnoticed.
[[nodiscard]] Functions heavy_functions(llvm::Module& module);

} // namespace metarel::monitor
