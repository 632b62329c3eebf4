#pragma once

#include <memory>
#include <string>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

// Each of these throws `UserError`.
namespace metarel::extractor {

[[nodiscard]] std::unique_ptr<llvm::Module>
read_module(const std::string& bitcode, const std::string& name, llvm::LLVMContext& context);

/// Reads a function's body only when it is needed, so the bitcode must outlive the module.
[[nodiscard]] std::unique_ptr<llvm::Module>
read_module_lazily(const std::string& bitcode, const std::string& name, llvm::LLVMContext& context);

/// Refuses IR that breaks LLVM's rules.
void check_module(const llvm::Module& module);

} // namespace metarel::extractor
