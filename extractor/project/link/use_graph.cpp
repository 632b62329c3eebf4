#include "extractor/project/link/use_graph.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/InstIterator.h>

namespace metarel::extractor {

const UseGraph::Globals& UseGraph::uses_of(llvm::GlobalValue& global) {
  const auto [entry, is_new] = uses_.try_emplace(&global);
  if (!is_new) {
    return entry->second;
  }
  llvm::SetVector<llvm::Constant*> constants;
  const auto add_operands = [&](llvm::User& user) {
    for (llvm::Value* operand : user.operand_values()) {
      auto* constant = llvm::dyn_cast_or_null<llvm::Constant>(operand);
      if (constant != nullptr && !llvm::isa<llvm::ConstantData>(constant)) {
        constants.insert(constant);
      }
    }
  };
  add_operands(global);
  if (auto* function = llvm::dyn_cast<llvm::Function>(&global)) {
    for (llvm::Instruction& instruction : llvm::instructions(*function)) {
      add_operands(instruction);
    }
  }
  // The list grows on the way.
  for (std::size_t next = 0; next < constants.size();) {
    auto* constant = constants[next++];
    if (auto* used = llvm::dyn_cast<llvm::GlobalValue>(constant)) {
      entry->second.push_back(used);
    } else {
      add_operands(*constant);
    }
  }
  return entry->second;
}

llvm::SetVector<llvm::GlobalValue*> UseGraph::reach(const Globals& roots) {
  llvm::SetVector<llvm::GlobalValue*> reached(roots.begin(), roots.end());
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Globals& used = uses_of(*reached[next]);
    reached.insert(used.begin(), used.end());
  }
  return reached;
}

} // namespace metarel::extractor
