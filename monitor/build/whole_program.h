#pragma once

#include "extractor/project/compile/compiler_call.h"
#include "extractor/project/link/compiled_file.h"

#include <llvm/IR/Module.h>

#include <functional>
#include <memory>
#include <span>

// Each of these throws `UserError`.
namespace metarel::monitor {

using Sources = std::vector<const extractor::CompiledFile*>;

/// The files that make one program. A library may bring its `main`.
[[nodiscard]] Sources sources_of_program(std::span<const extractor::CompiledFile> files,
                                         bool has_libraries);

/// Compiles each source as its build would, short of optimising, and joins them. `prepare` is shown
/// each module first.
[[nodiscard]] std::unique_ptr<llvm::Module>
join_sources(const Sources& sources, unsigned jobs, llvm::LLVMContext& context,
             const std::function<void(const extractor::CompiledFile&, llvm::Module&)>& prepare);

/// Adds to the program. `name` is for messages.
void join(llvm::Module& program, const std::string& bitcode, const std::string& name);

/// Runs clang once, and again without those of the `optional` flags that it refuses.
[[nodiscard]] extractor::CompilerOutput run_compiler(const extractor::CompilerCall& call,
                                                     const std::vector<std::string>& optional = {});

} // namespace metarel::monitor
