#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

#include <vector>

namespace metarel::runner {

/// Functions and variables, in the order in which they were found.
using Reach = llvm::SetVector<const llvm::GlobalValue*>;

/// Finds all that code can call or read. It remembers what each definition refers to.
class ReachFinder {
public:
  /// Adds `root` and all that it reaches.
  void extend(Reach& reach, const llvm::GlobalValue& root);

private:
  llvm::ArrayRef<const llvm::GlobalValue*> references_of(const llvm::GlobalValue& value);

  llvm::DenseMap<const llvm::GlobalValue*, std::vector<const llvm::GlobalValue*>> references_;
};

/// What an alias or a multi-versioned function stands for. Null for anything else.
[[nodiscard]] const llvm::Constant* stand_in_of(const llvm::GlobalValue& value);

/// Clang turns calls such as `floor` into intrinsics. This is the module's own definition of that
/// function, if the instruction is such a call and the module has one.
[[nodiscard]] const llvm::Function* own_definition_for(const llvm::Instruction& instruction);

/// A variable that the module defines and that can change.
[[nodiscard]] bool is_own_variable(const llvm::GlobalValue& value);
/// Those of libraries count too.
[[nodiscard]] bool has_variables(const Reach& reach);
/// Whether it calls a part of the C++ library that may delete what the caller allocated.
[[nodiscard]] bool hands_over_memory(const Reach& reach);

} // namespace metarel::runner
