#pragma once

#include <llvm/ADT/STLExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <vector>

/// Normalised IR states what plain instructions cannot by calling these undefined functions.
namespace metarel::extractor::marker {

/// `(i64 variable, number or buffer)`: the final content of an output.
inline constexpr llvm::StringLiteral output = "metarel.output";
/// `(first, last)`: sorts a range in place.
inline constexpr llvm::StringLiteral sort = "metarel.sort";
/// `()`: a fresh buffer.
inline constexpr llvm::StringLiteral buffer = "metarel.buffer";
/// `(matrix, bytes a row, bytes an entry)`: a table of row pointers or of row vectors.
inline constexpr llvm::StringLiteral rows = "metarel.rows";
/// `(first, bytes, number)`: sets every element of a range.
inline constexpr llvm::StringLiteral fill = "metarel.fill";

/// Attributes of an argument. The first has the variable's number as its value.
inline constexpr llvm::StringLiteral variable_attribute = "metarel-variable";
inline constexpr llvm::StringLiteral index_attribute = "metarel-index";
inline constexpr llvm::StringLiteral unread_attribute = "metarel-unread";
/// The function aborts or throws if it is negative.
inline constexpr llvm::StringLiteral positive_attribute = "metarel-positive";

/// Calls the marker `name`. One with a result has no effect, so it goes when nothing uses it.
inline llvm::CallInst* call(llvm::IRBuilderBase& builder, llvm::StringRef name, llvm::Type* result,
                            llvm::ArrayRef<llvm::Value*> arguments = {}) {
  const llvm::FunctionCallee callee = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      name, llvm::FunctionType::get(result, true));
  llvm::CallInst* made = builder.CreateCall(callee, arguments);
  made->setDoesNotThrow();
  if (result->isPointerTy()) {
    made->addRetAttr(llvm::Attribute::NonNull);
    made->addRetAttr(llvm::Attribute::NoAlias);
    made->setOnlyAccessesInaccessibleMemory();
  }
  return made;
}

[[nodiscard]] inline bool is_call(const llvm::Value* value, llvm::StringRef name) {
  const auto* made = llvm::dyn_cast<llvm::CallInst>(value);
  return made != nullptr && made->getCalledOperand()->getName() == name;
}

} // namespace metarel::extractor::marker

namespace metarel::extractor {

/// A snapshot, so that the function may change while it is walked.
template <typename Kind>
[[nodiscard]] std::vector<Kind*> instructions_of(llvm::Function& function) {
  std::vector<Kind*> found;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* match = llvm::dyn_cast<Kind>(&instruction)) {
      found.push_back(match);
    }
  }
  return found;
}

} // namespace metarel::extractor
