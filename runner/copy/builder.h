#pragma once

#include <llvm/IR/IRBuilder.h>

#include <cstdint>

namespace metarel::runner {

using Builder = llvm::IRBuilder<>;

/// Compiled code runs in this process or a fork of it, so it can hold plain addresses.
[[nodiscard]] inline llvm::Constant* address_constant(Builder& builder, std::uintptr_t address) {
  return llvm::ConstantExpr::getIntToPtr(builder.getInt64(address), builder.getPtrTy());
}

template <class T> [[nodiscard]] llvm::Constant* address_constant(Builder& builder, T* pointer) {
  return address_constant(builder, reinterpret_cast<std::uintptr_t>(pointer));
}

/// The first place in a block for new code. Fixed-size `alloca`s have to stay before any branch.
[[nodiscard]] inline llvm::Instruction* start_of(llvm::BasicBlock& block) {
  return &*block.getFirstNonPHIOrDbgOrAlloca();
}

} // namespace metarel::runner
