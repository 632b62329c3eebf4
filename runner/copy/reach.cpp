#include "runner/copy/reach.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <algorithm>
#include <string>
#include <utility>

namespace metarel::runner {
namespace {

class ReferenceCollector {
public:
  void add(const llvm::Value* value) {
    llvm::SmallVector<const llvm::Value*> pending{value};
    while (!pending.empty()) {
      const auto* const constant = llvm::dyn_cast_or_null<llvm::Constant>(pending.pop_back_val());
      if (constant == nullptr || llvm::isa<llvm::ConstantData>(constant) ||
          !seen_.insert(constant).second) {
        continue;
      }
      if (const auto* const global = llvm::dyn_cast<llvm::GlobalValue>(constant)) {
        found.push_back(global);
      } else {
        pending.append(constant->value_op_begin(), constant->value_op_end());
      }
    }
  }

  std::vector<const llvm::GlobalValue*> found;

private:
  llvm::SmallPtrSet<const llvm::Constant*, 16> seen_;
};

} // namespace

void ReachFinder::extend(Reach& reach, const llvm::GlobalValue& root) {
  std::size_t next = reach.size();
  for (reach.insert(&root); next < reach.size(); ++next) {
    for (const llvm::GlobalValue* const reference : references_of(*reach[next])) {
      reach.insert(reference);
    }
  }
}

llvm::ArrayRef<const llvm::GlobalValue*>
ReachFinder::references_of(const llvm::GlobalValue& value) {
  const auto [place, is_new] = references_.try_emplace(&value);
  if (!is_new) {
    return place->second;
  }
  ReferenceCollector collector;
  collector.add(stand_in_of(value));
  if (const auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(&value)) {
    collector.add(variable->hasInitializer() ? variable->getInitializer() : nullptr);
  } else if (const auto* const function = llvm::dyn_cast<llvm::Function>(&value)) {
    collector.add(function->hasPersonalityFn() ? function->getPersonalityFn() : nullptr);
    for (const llvm::Instruction& instruction : llvm::instructions(*function)) {
      collector.add(own_definition_for(instruction));
      for (const llvm::Value* const operand : instruction.operand_values()) {
        collector.add(operand);
      }
    }
  }
  place->second = std::move(collector.found);
  return place->second;
}

const llvm::Constant* stand_in_of(const llvm::GlobalValue& value) {
  if (const auto* const alias = llvm::dyn_cast<llvm::GlobalAlias>(&value)) {
    return alias->getAliasee();
  }
  if (!llvm::isa<llvm::GlobalIFunc>(value)) {
    return nullptr;
  }
  // The default version runs on every processor.
  llvm::StringRef name = value.getName();
  name.consume_back(".ifunc");
  const std::string prefix = name.str() + ".default";
  for (const llvm::Function& version : *value.getParent()) {
    if (version.getName().starts_with(prefix) ||
        (version.getName() == name && !version.isDeclaration())) {
      return &version;
    }
  }
  return nullptr;
}

const llvm::Function* own_definition_for(const llvm::Instruction& instruction) {
  const auto* const call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  if (call == nullptr || call->arg_empty() ||
      !call->getArgOperand(0)->getType()->isFloatingPointTy()) {
    return nullptr;
  }
  const llvm::Intrinsic::ID id = call->getIntrinsicID();
  std::string name = llvm::Intrinsic::getBaseName(id).split('.').second.str();
  if (id == llvm::Intrinsic::minnum || id == llvm::Intrinsic::maxnum) {
    name = "f" + name.substr(0, 3);
  }
  if (const llvm::Type* const type = call->getArgOperand(0)->getType(); !type->isDoubleTy()) {
    name += type->isFloatTy() ? "f" : "l";
  }
  const llvm::Function* const own = call->getModule()->getFunction(name);
  const bool fits = own != nullptr && !own->isDeclaration() && own != call->getFunction() &&
                    own->getFunctionType() == call->getFunctionType();
  return fits ? own : nullptr;
}

bool is_own_variable(const llvm::GlobalValue& value) {
  const auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(&value);
  return variable != nullptr && !variable->isConstant() && !variable->isDeclaration();
}

bool has_variables(const Reach& reach) {
  return std::ranges::any_of(reach, [](const llvm::GlobalValue* value) {
    const auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(value);
    // The library's virtual tables are declared as variables.
    return variable != nullptr && !variable->isConstant() &&
           !variable->getName().starts_with("_ZTV");
  });
}

bool hands_over_memory(const Reach& reach) {
  return std::ranges::any_of(reach, [](const llvm::GlobalValue* value) {
    const llvm::StringRef name = value->getName();
    return value->isDeclaration() && name.starts_with("_Z") && !name.contains("_error") &&
           (name.contains("__cxx11") || name.contains("6locale") || name.contains("3pmr") ||
            name.starts_with("_ZNSs"));
  });
}

} // namespace metarel::runner
