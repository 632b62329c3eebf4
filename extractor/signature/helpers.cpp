#include "extractor/signature/helpers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>

namespace metarel::extractor::signature {

std::vector<const llvm::Function*>
with_helpers(const llvm::Function& function, std::size_t most,
             llvm::function_ref<bool(const llvm::Function&)> is_helper) {
  llvm::SetVector<const llvm::Function*> reached;
  reached.insert(&function);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const llvm::Instruction& step : llvm::instructions(reached[next])) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(&step);
      const llvm::Function* callee = call == nullptr ? nullptr : call->getCalledFunction();
      if (callee != nullptr && reached.size() < most && is_helper(*callee)) {
        reached.insert(callee);
      }
    }
  }
  return {reached.begin(), reached.end()};
}

} // namespace metarel::extractor::signature
