#include "extractor/graph/memory_objects.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

#include <utility>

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
  return root(entry->second);
}

MemoryObjects::Id MemoryObjects::fresh() {
  parents_.push_back(parents_.size());
  pointees_.emplace_back();
  return parents_.back();
}

MemoryObjects::Id MemoryObjects::root(Id object) {
  while (parents_[object] != object) {
    parents_[object] = parents_[parents_[object]];
    object = parents_[object];
  }
  return object;
}

MemoryObjects::Id MemoryObjects::pointee_of(Id object) {
  if (!pointees_[object]) {
    const Id pointee = fresh();
    pointees_[object] = pointee;
  }
  return root(*pointees_[object]);
}

void MemoryObjects::unify(Id left, Id right) {
  while ((left = root(left)) != (right = root(right))) {
    parents_[right] = left;
    if (!pointees_[left] || !pointees_[right]) {
      pointees_[left] = pointees_[left] ? pointees_[left] : pointees_[right];
      return;
    }
    left = *pointees_[left];
    right = *pointees_[right];
  }
}

} // namespace metarel::extractor
