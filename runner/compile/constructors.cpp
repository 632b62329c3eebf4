#include "runner/compile/constructors.h"

#include "core/lists.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include <algorithm>
#include <utility>

namespace metarel::runner {
namespace {

/// Clang gathers the initialisers of a file's variables in one function. This takes it apart.
void add_initialisers(const llvm::Function& constructor,
                      std::vector<const llvm::Function*>& initialisers) {
  if (!constructor.getName().starts_with("_GLOBAL__")) {
    initialisers.push_back(&constructor);
    return;
  }
  for (const llvm::Instruction& instruction : llvm::instructions(constructor)) {
    const auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (call != nullptr && call->arg_empty() && call->getCalledFunction() != nullptr &&
        !call->getCalledFunction()->isDeclaration()) {
      initialisers.push_back(call->getCalledFunction());
    }
  }
}

std::vector<const llvm::Function*> initialisers_of(const llvm::Module& module) {
  const llvm::GlobalVariable* const table = module.getNamedGlobal("llvm.global_ctors");
  if (table == nullptr || !table->hasInitializer()) {
    return {};
  }
  std::vector<std::pair<std::uint64_t, const llvm::Function*>> ranked;
  for (const llvm::Value* const row : table->getInitializer()->operand_values()) {
    const auto* const fields = llvm::dyn_cast<llvm::ConstantStruct>(row);
    const auto* const function =
        fields == nullptr ? nullptr : llvm::dyn_cast<llvm::Function>(fields->getOperand(1));
    if (function != nullptr && !function->isDeclaration()) {
      ranked.emplace_back(fields->getOperand(0)->getUniqueInteger().getZExtValue(), function);
    }
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& row) { return row.first; });
  std::vector<const llvm::Function*> initialisers;
  for (const auto& [priority, function] : ranked) {
    add_initialisers(*function, initialisers);
  }
  return initialisers;
}

bool share_a_variable(const Reach& one, const Reach& other) {
  return llvm::any_of(one, [&](const llvm::GlobalValue* value) {
    return is_own_variable(*value) && other.contains(value);
  });
}

} // namespace

Constructors::Constructors(const llvm::Module& module, ReachFinder& finder) {
  for (const llvm::Function* const initialiser : initialisers_of(module)) {
    finder.extend(reaches_.emplace_back(), *initialiser);
  }
}

std::vector<Constructors::Needed> Constructors::choose(Reach& reach, bool every_one) const {
  auto needed = mapped(
      reaches_, [&](const Reach& each) { return Needed{nullptr, share_a_variable(each, reach)}; });
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const auto& [constructor, each] : llvm::zip(needed, reaches_)) {
      if (constructor.function == nullptr && (every_one || share_a_variable(each, reach))) {
        constructor.function = llvm::cast<llvm::Function>(each.front());
        constructor.shares_heap = hands_over_memory(each);
        reach.insert(each.begin(), each.end());
        has_grown = true;
      }
    }
  }
  std::erase_if(needed, [](const Needed& each) { return each.function == nullptr; });
  return needed;
}

} // namespace metarel::runner
