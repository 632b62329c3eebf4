#include "extractor/signature/surroundings.h"

#include "core/lists.h"
#include "extractor/signature/callers.h"
#include "extractor/signature/documented.h"
#include "extractor/signature/helpers.h"

#include <llvm/IR/Module.h>

namespace metarel::extractor {

void find_preconditions(llvm::Module& module, Function& function, bool is_in_header) {
  function.preconditions = signature::documented_preconditions(function);
  if (llvm::Function* code = module.getFunction(function.symbol)) {
    function.is_private = code->hasLocalLinkage() && !is_in_header;
    append(function.preconditions, signature::preconditions_of_callers(*code, function));
  }
}

std::vector<std::string> callees_of(const llvm::Module& module, const Function& function) {
  constexpr std::size_t most_callees = 64;
  const auto is_own = [](const llvm::Function& callee) {
    return !callee.isDeclaration() && !callee.getName().starts_with("_ZSt") &&
           !callee.getName().starts_with("_ZNSt") && !callee.getName().starts_with("_ZNKSt");
  };
  std::vector<std::string> symbols;
  for (const llvm::Function* callee :
       signature::with_helpers(*module.getFunction(function.called()), most_callees, is_own)) {
    if (callee->getName() != function.symbol && callee->getName() != function.called()) {
      symbols.emplace_back(callee->getName());
    }
  }
  return symbols;
}

} // namespace metarel::extractor
