#include "extractor/project/plain/signed_arithmetic.h"

#include "extractor/signature/source_type.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <cstdint>

namespace metarel::extractor {
namespace {

using llvm::Instruction;
using signature::SourceType;

/// Of two operands, the later kind decides, as in C's usual conversions.
enum class Sign : std::uint8_t { unknown, is_signed, is_unsigned };

constexpr unsigned bits_of_int = 32;

bool is_subscript(const Instruction& instruction) {
  const auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
  return address != nullptr && address->getNumIndices() == 1 && !address->hasAllConstantIndices();
}

/// `-fwrapv` also leaves `inbounds` out of subscripts.
bool rules_out_wrapping(const Instruction& instruction) {
  return (llvm::isa<llvm::OverflowingBinaryOperator>(instruction) &&
          instruction.hasNoSignedWrap()) ||
         (is_subscript(instruction) && llvm::cast<llvm::GEPOperator>(instruction).isInBounds() &&
          instruction.getDebugLoc());
}

/// `n * sizeof *x` is unsigned, and far commoner than `n * 8L`, which looks the same.
bool is_size_in_bytes(const Instruction& operation) {
  return operation.getOpcode() == Instruction::Mul && operation.getType()->isIntegerTy(64) &&
         llvm::any_of(operation.operand_values(), llvm::IsaPred<llvm::SExtInst>) &&
         llvm::any_of(operation.operand_values(), llvm::IsaPred<llvm::ConstantInt>);
}

/// Follows the source's types through one unoptimised function.
class TypeFollower {
public:
  explicit TypeFollower(const llvm::DataLayout& layout) : layout_(layout) {}

  /// Instructions come in the function's order.
  Sign visit(Instruction& instruction) {
    Sign sign = Sign::unknown;
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
      sign = note(instruction, object_at(load->getPointerOperand()));
    } else if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
      sign = note(instruction, result_of(call->getCalledFunction()));
    } else if (auto* address = llvm::dyn_cast<llvm::GEPOperator>(&instruction)) {
      objects_[address] = part_at(*address);
    } else if (instruction.getType()->isIntegerTy()) {
      sign = is_size_in_bytes(instruction) ? Sign::is_unsigned : sign_of_operation(instruction);
    }
    return signs_[&instruction] = sign;
  }

private:
  Sign note(const llvm::Value& value, const SourceType& type) {
    if (type.is(SourceType::Kind::pointer)) {
      objects_[&value] = type.element();
    }
    if (!type.is(SourceType::Kind::number)) {
      return Sign::unknown;
    }
    return is_signed(type.number()) ? Sign::is_signed : Sign::is_unsigned;
  }

  static SourceType result_of(const llvm::Function* callee) {
    const llvm::DISubprogram* source = callee == nullptr ? nullptr : callee->getSubprogram();
    const bool has_type = source != nullptr && source->getType() != nullptr &&
                          source->getType()->getTypeArray().size() > 0;
    return SourceType(has_type ? source->getType()->getTypeArray()[0] : nullptr);
  }

  SourceType object_at(llvm::Value* place) const {
    if (llvm::isa<llvm::AllocaInst, llvm::Argument>(place)) {
      for (const llvm::DbgVariableRecord* record : llvm::findDVRDeclares(place)) {
        return SourceType(record->getVariable()->getType());
      }
      for (const llvm::DbgDeclareInst* declare : llvm::findDbgDeclares(place)) {
        return SourceType(declare->getVariable()->getType());
      }
    } else if (const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(place)) {
      llvm::SmallVector<llvm::DIGlobalVariableExpression*> described;
      global->getDebugInfo(described);
      return SourceType(described.empty() ? nullptr : described.front()->getVariable()->getType());
    }
    return objects_.lookup(place);
  }

  SourceType part_at(llvm::GEPOperator& address) const {
    SourceType part = object_at(address.getPointerOperand());
    // The first index steps over whole objects.
    auto step = llvm::gep_type_begin(address);
    if (address.getNumIndices() == 0) {
      return part;
    }
    for (++step; step != llvm::gep_type_end(address); ++step) {
      const auto* index = llvm::dyn_cast<llvm::ConstantInt>(step.getOperand());
      if (step.isSequential()) {
        part = part.is(SourceType::Kind::array) ? part.element() : SourceType();
      } else if (part.is(SourceType::Kind::record) && index != nullptr) {
        const std::size_t offset =
            layout_.getStructLayout(step.getStructType())
                ->getElementOffset(static_cast<unsigned>(index->getZExtValue()));
        const std::vector<signature::Field> fields = part.fields();
        const auto field = std::ranges::find(fields, offset, &signature::Field::offset);
        part = field == fields.end() ? SourceType() : field->type;
      } else {
        return {};
      }
    }
    return part;
  }

  [[nodiscard]] Sign sign_of_operation(const Instruction& operation) const {
    switch (operation.getOpcode()) {
    case Instruction::SExt:
    case Instruction::FPToSI:
    case Instruction::SDiv:
    case Instruction::SRem:
    case Instruction::AShr:
      return Sign::is_signed;
    case Instruction::FPToUI:
    case Instruction::UDiv:
    case Instruction::URem:
    case Instruction::LShr:
    case Instruction::PtrToInt:
      return Sign::is_unsigned;
    case Instruction::ZExt:
      // A narrow value is promoted to `int`.
      return operation.getType()->isIntegerTy(bits_of_int) ? Sign::is_signed : Sign::unknown;
    case Instruction::Trunc:
    case Instruction::ICmp:
      return Sign::unknown;
    case Instruction::Shl:
      return signs_.lookup(operation.getOperand(0));
    default:
      Sign sign = Sign::unknown;
      for (const llvm::Value* operand : operation.operand_values()) {
        sign = std::max(sign, signs_.lookup(operand));
      }
      return sign;
    }
  }

  const llvm::DataLayout& layout_;
  /// What each pointer leads to.
  llvm::DenseMap<const llvm::Value*, SourceType> objects_;
  llvm::DenseMap<const llvm::Value*, Sign> signs_;
};

} // namespace

bool mark_signed_arithmetic(llvm::Module& module) {
  if (llvm::any_of(module, [](const llvm::Function& function) {
        return llvm::any_of(llvm::instructions(function), rules_out_wrapping);
      })) {
    return false;
  }
  bool changed = false;
  for (llvm::Function& function : module) {
    TypeFollower types(module.getDataLayout());
    for (Instruction& instruction : llvm::instructions(function)) {
      const Sign sign = types.visit(instruction);
      if (auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction)) {
        address->setIsInBounds();
        changed = true;
      } else if (sign == Sign::is_signed &&
                 llvm::is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul},
                                    instruction.getOpcode()) &&
                 instruction.getType()->getScalarSizeInBits() >= bits_of_int) {
        instruction.setHasNoSignedWrap();
        changed = true;
      }
    }
  }
  return changed;
}

} // namespace metarel::extractor
