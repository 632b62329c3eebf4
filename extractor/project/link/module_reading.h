#pragma once

#include <memory>
#include <string>
#include <vector>

namespace llvm {
class Function;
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

/// Of a module that was read lazily, reads the wanted functions and every one that is then in use.
/// The others are removed.
void read_only(llvm::Module& module, std::vector<llvm::Function*> wanted);

/// Refuses IR that breaks LLVM's rules.
void check_module(const llvm::Module& module);

} // namespace metarel::extractor
