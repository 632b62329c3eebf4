#pragma once

#include "facts/unrolling/memory.h"

#include <llvm/ADT/DenseMap.h>

namespace llvm {
class Constant;
class DataLayout;
class GlobalValue;
} // namespace llvm

namespace metarel::facts {

/// The bits of a module's constants. A global becomes an object that holds its first value.
class Constants {
public:
  Constants(Heap& heap, const llvm::DataLayout& layout) : heap_(heap), layout_(layout) {}

  [[nodiscard]] Bits of(const llvm::Constant& constant);

private:
  [[nodiscard]] Bits address_of(const llvm::GlobalValue& global);
  [[nodiscard]] Bits content_of(const llvm::Constant& whole, std::uint64_t offset, unsigned width);

  Heap& heap_;
  const llvm::DataLayout& layout_;
  llvm::DenseMap<const llvm::GlobalValue*, Bits> addresses_;
};

} // namespace metarel::facts
