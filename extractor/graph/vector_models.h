#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/IR/IRBuilder.h>

namespace metarel::extractor {

/// Plain instructions for a call to an intrinsic that saturates, reduces a vector, or belongs to
/// x86's vector units. Null for any other. Approximate reciprocals are taken to be exact.
[[nodiscard]] llvm::Value* model_intrinsic(llvm::IRBuilder<>& builder, llvm::CallInst& call,
                                           llvm::StringRef name);

} // namespace metarel::extractor
