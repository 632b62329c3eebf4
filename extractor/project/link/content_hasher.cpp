#include "extractor/project/link/content_hasher.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

namespace metarel::extractor {
namespace {

template <class Integers> Hash hash_of_integers(Hash hash, const Integers& integers) {
  for (const auto integer : integers) {
    hash = combine(hash, static_cast<Hash>(integer));
  }
  return hash;
}

Hash hash_of_bits(const llvm::APInt& bits) {
  return hash_of_integers(bits.getBitWidth(),
                          llvm::ArrayRef(bits.getRawData(), bits.getNumWords()));
}

/// The names, qualifiers and layout that a signature is inferred from.
Hash hash_of_source_type(const llvm::DINode* node, llvm::SmallPtrSetImpl<const void*>& seen) {
  const auto* type = llvm::dyn_cast_or_null<llvm::DIType>(node);
  if (type == nullptr) {
    return 0;
  }
  Hash hash = hash_of_integers(
      hash_text(type->getName()),
      std::array<Hash, 3>{type->getTag(), type->getSizeInBits(), type->getOffsetInBits()});
  constexpr std::size_t most_types = 256;
  if (seen.size() > most_types || !seen.insert(type).second) {
    return hash;
  }
  if (const auto* derived = llvm::dyn_cast<llvm::DIDerivedType>(type)) {
    hash = combine(hash, hash_of_source_type(derived->getBaseType(), seen));
  } else if (const auto* composite = llvm::dyn_cast<llvm::DICompositeType>(type)) {
    hash = combine(hash, hash_of_source_type(composite->getBaseType(), seen));
    for (const llvm::DINode* element : composite->getElements()) {
      const auto* enumerator = llvm::dyn_cast_or_null<llvm::DIEnumerator>(element);
      hash = combine(hash, enumerator != nullptr ? hash_of_bits(enumerator->getValue())
                                                 : hash_of_source_type(element, seen));
    }
  }
  return hash;
}

Hash hash_of_prototype(const llvm::Function& function) {
  Hash hash = 0;
  for (const llvm::Argument& argument : function.args()) {
    hash = combine(hash, hash_text(argument.getName()));
  }
  const llvm::DISubprogram* subprogram = function.getSubprogram();
  if (subprogram != nullptr && subprogram->getType() != nullptr) {
    llvm::SmallPtrSet<const void*, 16> seen;
    for (const llvm::DIType* type : subprogram->getType()->getTypeArray()) {
      hash = combine(hash, hash_of_source_type(type, seen));
    }
  }
  return hash;
}

/// Its arguments hold the line that it is on.
bool reports_assertion(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return call != nullptr && call->getCalledOperand()->getName().starts_with("__assert");
}

} // namespace

Hash ContentHasher::content_of(const llvm::Function& function) {
  // Globals are numbered as they are met, since the names of local ones depend on their neighbours.
  Uses order{&function};
  if (const llvm::GlobalValue* constructors = module_.getNamedValue("llvm.global_ctors")) {
    order.push_back(constructors);
  }
  llvm::DenseMap<const llvm::GlobalValue*, std::size_t> numbers;
  for (const llvm::GlobalValue* global : order) {
    numbers.try_emplace(global, numbers.size());
  }
  Hash hash = combine(hash_text(module_.getTargetTriple()), hash_of_prototype(function));
  for (std::size_t next = 0; next < order.size(); ++next) {
    const Summary& summary = summary_of(*order[next]);
    hash = combine(combine(hash, summary.code), summary.looks);
    for (const llvm::GlobalValue* used : summary.uses) {
      const auto [entry, is_new] = numbers.try_emplace(used, numbers.size());
      hash = combine(hash, entry->second);
      if (is_new) {
        order.push_back(used);
      }
    }
  }
  return hash;
}

const ContentHasher::Summary& ContentHasher::summary_of(const llvm::GlobalValue& global) {
  const auto [entry, is_new] = summaries_.try_emplace(&global);
  Summary& summary = entry->second;
  if (!is_new) {
    return summary;
  }
  summary.looks = global.hasLocalLinkage() ? 0 : hash_text(global.getName());
  summary.code = hash_of(global.getValueType());
  if (const auto* function = llvm::dyn_cast<llvm::Function>(&global)) {
    summary.code = combine(summary.code, hash_of_body(*function, summary));
  } else if (!global.isDeclaration()) {
    // A variable's initialiser, or what an alias stands for.
    summary.code = combine(
        summary.code, hash_of(*llvm::cast<llvm::Constant>(global.getOperand(0)), summary.uses));
  }
  return summary;
}

Hash ContentHasher::hash_of_body(const llvm::Function& function, Summary& summary) {
  llvm::DenseMap<const llvm::Value*, std::size_t> numbers;
  for (const llvm::Argument& argument : function.args()) {
    numbers.try_emplace(&argument, numbers.size());
  }
  for (const llvm::BasicBlock& block : function) {
    numbers.try_emplace(&block, numbers.size());
    for (const llvm::Instruction& instruction : block) {
      numbers.try_emplace(&instruction, numbers.size());
    }
  }

  Hash hash = 0;
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    hash = combine(hash, hash_of_operation(instruction));
    if (const llvm::DILocation* place = instruction.getDebugLoc().get();
        place != nullptr && place->getLine() != 0) {
      const unsigned first_line = place->getScope()->getSubprogram()->getLine();
      summary.looks = hash_of_integers(
          summary.looks, std::array{place->getLine() - first_line, place->getColumn()});
    }
    if (reports_assertion(instruction)) {
      continue;
    }
    for (const llvm::Value* operand : instruction.operand_values()) {
      if (const auto* constant = llvm::dyn_cast<llvm::Constant>(operand)) {
        hash = combine(hash, hash_of(*constant, summary.uses));
      } else if (const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(operand)) {
        hash = combine(hash, hash_text(assembly->getAsmString() + assembly->getConstraintString()));
      } else {
        hash = combine(hash, numbers.lookup(operand));
      }
    }
    if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) {
      for (const llvm::BasicBlock* block : phi->blocks()) {
        hash = combine(hash, numbers.lookup(block));
      }
    }
  }
  return hash;
}

Hash ContentHasher::hash_of_operation(const llvm::Instruction& instruction) {
  Hash hash = hash_of_integers(
      hash_of(instruction.getType()),
      std::array{instruction.getOpcode(), instruction.getRawSubclassOptionalData()});
  if (const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(&instruction)) {
    return combine(hash, comparison->getPredicate());
  }
  if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
    return combine(hash, hash_of(slot->getAllocatedType()));
  }
  if (const auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction)) {
    return combine(hash, hash_of(address->getSourceElementType()));
  }
  if (const auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction)) {
    return hash_of_integers(hash, shuffle->getShuffleMask());
  }
  if (const auto* extraction = llvm::dyn_cast<llvm::ExtractValueInst>(&instruction)) {
    return hash_of_integers(hash, extraction->indices());
  }
  if (const auto* insertion = llvm::dyn_cast<llvm::InsertValueInst>(&instruction)) {
    return hash_of_integers(hash, insertion->indices());
  }
  if (const auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction)) {
    return combine(hash, update->getOperation());
  }
  return hash;
}

Hash ContentHasher::hash_of(const llvm::Constant& constant, Uses& uses) {
  Hash hash = combine(constant.getValueID(), hash_of(constant.getType()));
  if (const auto* global = llvm::dyn_cast<llvm::GlobalValue>(&constant)) {
    uses.push_back(global);
    return hash;
  }
  if (const auto* whole = llvm::dyn_cast<llvm::ConstantInt>(&constant)) {
    return combine(hash, hash_of_bits(whole->getValue()));
  }
  if (const auto* real = llvm::dyn_cast<llvm::ConstantFP>(&constant)) {
    return combine(hash, hash_of_bits(real->getValueAPF().bitcastToAPInt()));
  }
  if (const auto* data = llvm::dyn_cast<llvm::ConstantDataSequential>(&constant)) {
    return combine(hash, hash_text(data->getRawDataValues()));
  }
  if (const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(&constant)) {
    hash = combine(hash, expression->getOpcode());
  }
  if (const auto* address = llvm::dyn_cast<llvm::GEPOperator>(&constant)) {
    hash = combine(hash, hash_of(address->getSourceElementType()));
  }
  for (const llvm::Value* operand : constant.operand_values()) {
    // The other kind of operand is the block in the address of a label.
    const auto* part = llvm::dyn_cast<llvm::Constant>(operand);
    hash = combine(hash, part != nullptr ? hash_of(*part, uses) : hash_text(operand->getName()));
  }
  return hash;
}

Hash ContentHasher::hash_of(const llvm::Type* type) {
  if (const auto known = types_.find(type); known != types_.end()) {
    return known->second;
  }
  Hash hash = combine(type->getTypeID(), type->getPrimitiveSizeInBits().getKnownMinValue());
  if (type->isArrayTy()) {
    hash = combine(hash, type->getArrayNumElements());
  } else if (const auto* record = llvm::dyn_cast<llvm::StructType>(type)) {
    hash = combine(hash, static_cast<Hash>(record->isPacked()));
  }
  for (const llvm::Type* part : type->subtypes()) {
    hash = combine(hash, hash_of(part));
  }
  return types_[type] = hash;
}

} // namespace metarel::extractor
