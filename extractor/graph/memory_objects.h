#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/IntEqClasses.h>

#include <optional>
#include <vector>

namespace llvm {
class Function;
class Value;
} // namespace llvm

namespace metarel::extractor {

/// Divides a function's memory into objects that no pointer can reach two of, by Steensgaard's
/// unification. Pointer arguments are taken not to overlap.
class MemoryObjects {
public:
  using Id = unsigned;

  explicit MemoryObjects(const llvm::Function& function);

  /// The object that `pointer` points into.
  [[nodiscard]] Id object_of(const llvm::Value* pointer);

private:
  Id fresh();
  Id pointee_of(Id object);
  void unify(Id left, Id right);

  llvm::DenseMap<const llvm::Value*, Id> objects_;
  llvm::IntEqClasses classes_;
  /// What the pointers that are stored in each object point into.
  std::vector<std::optional<Id>> pointees_;
};

} // namespace metarel::extractor
