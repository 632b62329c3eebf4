#pragma once

#include "core/function.h"

#include <llvm/IR/Module.h>

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace metarel::runner {

/// Finds the compiled call of each function. One that came with no source, or whose declaration
/// does not say enough, gets a call here, from types that are declared again.
class Entries {
public:
  /// It may run clang, so it must not be made in a sandbox.
  Entries(const llvm::Module& module, std::span<const Function> functions);

  /// It may lie in another module. Throws `UserError` if there is none.
  [[nodiscard]] const llvm::Function& entry_of(const std::string& symbol) const;

private:
  void compile(std::span<const Function* const> functions);

  const llvm::Module& module_;
  std::vector<std::unique_ptr<llvm::Module>> compiled_;
  /// These two are by symbol.
  std::map<std::string, const llvm::Function*> entries_;
  std::map<std::string, std::string> failures_;
};

/// Whether the harness wrote it, so that it needs no watching.
[[nodiscard]] bool is_harness(const llvm::Function& function);

/// Inlines the standard library into a mover, as building a container is otherwise dozens of calls.
void flatten(llvm::Function& mover);

/// The entry, or a copy of it where the function has registers or a convention of its own.
[[nodiscard]] llvm::Function* fitted_to(const llvm::Function& function, llvm::Function& entry);

} // namespace metarel::runner
