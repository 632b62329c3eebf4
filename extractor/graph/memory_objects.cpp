#include "extractor/graph/memory_objects.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

namespace metarel::extractor {

MemoryObjects::MemoryObjects(const llvm::Function& function) {
  const auto points = [](const llvm::Value* value) {
    return value->getType()->isPointerTy() && !llvm::isa<llvm::ConstantData>(value);
  };
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
      if (points(store->getValueOperand())) {
        const Id stored = object_of(store->getValueOperand());
        unify(pointee_of(object_of(store->getPointerOperand())), stored);
      }
    } else if (const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&instruction)) {
      const Id copied = pointee_of(object_of(copy->getSource()));
      unify(pointee_of(object_of(copy->getDest())), copied);
    } else if (!points(&instruction)) {
      continue;
    } else if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
      const Id loaded = object_of(load);
      unify(pointee_of(object_of(load->getPointerOperand())), loaded);
    } else if (!llvm::isa<llvm::CallBase>(instruction)) {
      const Id own = object_of(&instruction);
      for (const llvm::Value* operand : instruction.operand_values()) {
        if (points(operand)) {
          unify(object_of(operand), own);
        }
      }
    }
  }
}

MemoryObjects::Id MemoryObjects::object_of(const llvm::Value* pointer) {
  if (llvm::isa<llvm::ConstantExpr>(pointer)) {
    pointer = pointer->stripInBoundsOffsets();
  }
  const auto [entry, is_new] = objects_.try_emplace(pointer);
  if (is_new) {
    entry->second = fresh();
  }
  return classes_.findLeader(entry->second);
}

MemoryObjects::Id MemoryObjects::fresh() {
  const auto object = static_cast<Id>(pointees_.size());
  pointees_.emplace_back();
  classes_.grow(object + 1);
  return object;
}

MemoryObjects::Id MemoryObjects::pointee_of(Id object) {
  if (!pointees_[object]) {
    const Id pointee = fresh();
    pointees_[object] = pointee;
  }
  return classes_.findLeader(*pointees_[object]);
}

void MemoryObjects::unify(Id left, Id right) {
  while ((left = classes_.findLeader(left)) != (right = classes_.findLeader(right))) {
    const std::optional<Id> first = pointees_[left];
    const std::optional<Id> second = pointees_[right];
    pointees_[classes_.join(left, right)] = first ? first : second;
    if (!first || !second) {
      return;
    }
    left = *first;
    right = *second;
  }
}

} // namespace metarel::extractor
