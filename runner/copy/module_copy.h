#pragma once

#include "runner/copy/reach.h"
#include "runner/copy/sources.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <memory>
#include <string>

namespace metarel::runner {

/// A local variable or parameter of the source.
struct Declaration {
  const llvm::DILocalVariable* variable = nullptr;
  const llvm::DILocation* location = nullptr;

  /// Whether the store is the one that the declaration itself makes.
  [[nodiscard]] bool is_initialised_by(const llvm::StoreInst& store) const;
};

struct CopiedFunction {
  llvm::Function* code = nullptr;
  /// The user wrote it, rather than the compiler or the authors of a system header.
  bool own = false;
  /// Only for the user's own functions, and for the adapters that hold their objects.
  llvm::MapVector<llvm::AllocaInst*, Declaration> declarations;

  [[nodiscard]] const Declaration* declaration_of(const llvm::Value* place) const;
  /// As the source calls a local or global variable. Empty for anything else.
  [[nodiscard]] std::string name_of_variable(const llvm::Value* place) const;
};

/// Part of a module, in a new one that may be changed freely. Instructions keep their locations,
/// but nothing else of the debug info is copied, as that would take longer than compiling.
struct ModuleCopy {
  std::unique_ptr<llvm::Module> module;
  /// The definitions, by their originals.
  llvm::MapVector<const llvm::Function*, CopiedFunction> functions;
  llvm::MapVector<const llvm::GlobalValue*, llvm::GlobalVariable*> changeable_variables;
};

/// Thread-local variables become plain ones, and a fused multiply-add becomes its two operations.
[[nodiscard]] ModuleCopy copy_module(const llvm::Module& original, const Reach& reach,
                                     Sources& sources, bool keep_names);

/// Makes containers other than strings allocate from the guarded heap, even in a function that
/// shares metarel's. It is sound unless a shared library of the user's may delete their storage.
void keep_containers_private(ModuleCopy& copy);

/// Drops the locations, and hides every definition, so that none can clash with a library's name.
void seal(ModuleCopy& copy);

} // namespace metarel::runner
