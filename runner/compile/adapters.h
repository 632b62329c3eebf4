#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Function.h>

#include <tuple>

namespace metarel::runner {

/// Makes the functions of type `Image::Adapter`. Functions that are called alike share one.
class Adapters {
public:
  [[nodiscard]] llvm::Function* adapter_for(llvm::Function& function);

private:
  llvm::DenseMap<std::tuple<llvm::FunctionType*, llvm::AttributeList, unsigned>, llvm::Function*>
      made_;
};

} // namespace metarel::runner
