#include "runner/compile/overflow.h"

#include "runner/copy/builder.h"
#include "runner/guard/call_state.h"

#include <llvm/IR/Function.h>
#include <llvm/IR/Operator.h>

#include <cmath>
#include <optional>

namespace metarel::runner {
namespace {

using llvm::Instruction;

/// `i++` on a local variable runs out of steps long before it overflows.
bool is_counting(const Instruction& sum) {
  const auto* const counter = llvm::dyn_cast<llvm::LoadInst>(sum.getOperand(0));
  const auto* const step = llvm::dyn_cast<llvm::ConstantInt>(sum.getOperand(1));
  if (counter == nullptr || step == nullptr || !step->getValue().abs().isOne() ||
      !llvm::isa<llvm::AllocaInst>(counter->getPointerOperand()) || !sum.hasOneUse()) {
    return false;
  }
  const auto* const store = llvm::dyn_cast<llvm::StoreInst>(sum.user_back());
  return store != nullptr && store->getPointerOperand() == counter->getPointerOperand();
}

/// An unsigned sum of two variables, of the type that its function returns. It is checked as a
/// signed one: a growing total passes the sign bit before it wraps.
bool is_total(const Instruction& sum) {
  return sum.getOpcode() == Instruction::Add && llvm::isa<llvm::LoadInst>(sum.getOperand(0)) &&
         llvm::isa<llvm::LoadInst>(sum.getOperand(1)) &&
         sum.getType() == sum.getFunction()->getReturnType();
}

/// A hash multiplies by a huge odd constant in order to wrap.
bool is_scrambling(const Instruction& product) {
  return llvm::any_of(product.operands(), [](const llvm::Use& operand) {
    const auto* const factor = llvm::dyn_cast<llvm::ConstantInt>(operand.get());
    return factor != nullptr && factor->getValue()[0] &&
           factor->getValue().getActiveBits() > factor->getBitWidth() * 5 / 8;
  });
}

/// Taking part of a bit pattern loses nothing that was meant to stay.
bool is_bit_pattern(const llvm::Value* value) {
  const auto* const operation = llvm::dyn_cast<Instruction>(value);
  return operation != nullptr && (operation->isBitwiseLogicOp() || operation->isLogicalShift());
}

/// Whether the narrow values that it was computed from are signed, if there are any.
std::optional<bool> signedness_behind(const llvm::Value* value, unsigned depth = 0) {
  constexpr unsigned deepest = 4;
  if (llvm::isa<llvm::SExtInst, llvm::ZExtInst>(value)) {
    return llvm::isa<llvm::SExtInst>(value);
  }
  const auto* const operation = llvm::dyn_cast<llvm::BinaryOperator>(value);
  if (operation == nullptr || depth == deepest) {
    return std::nullopt;
  }
  const std::optional<bool> left = signedness_behind(operation->getOperand(0), depth + 1);
  const std::optional<bool> right = signedness_behind(operation->getOperand(1), depth + 1);
  if (left && right) {
    return *left == *right ? left : std::nullopt;
  }
  return left ? left : right;
}

llvm::Value* truncation_loses(Builder& builder, Instruction& truncation) {
  llvm::Value* const wide = truncation.getOperand(0);
  llvm::Value* const narrow = builder.CreateTrunc(wide, truncation.getType());
  const auto differs = [&](bool is_signed) {
    return builder.CreateICmpNE(builder.CreateIntCast(narrow, wide->getType(), is_signed), wide);
  };
  // Signed arithmetic goes to a signed type. An unsigned difference often does too.
  if (signedness_behind(wide).value_or(false)) {
    return differs(true);
  }
  llvm::Value* const as_signed = differs(true);
  return builder.CreateAnd(as_signed, differs(false));
}

llvm::Value* conversion_loses(Builder& builder, Instruction& conversion) {
  const bool is_signed = conversion.getOpcode() == Instruction::FPToSI;
  const auto bits = static_cast<int>(conversion.getType()->getIntegerBitWidth());
  const double above = std::ldexp(1.0, is_signed ? bits - 1 : bits);
  llvm::Value* const value = conversion.getOperand(0);
  const auto constant = [&](double number) {
    return llvm::ConstantFP::get(value->getType(), number);
  };
  llvm::Value* const too_high = builder.CreateFCmpUGE(value, constant(above));
  return builder.CreateOr(too_high, is_signed ? builder.CreateFCmpOLT(value, constant(-above))
                                              : builder.CreateFCmpOLE(value, constant(-1)));
}

llvm::Value* arithmetic_loses(Builder& builder, Instruction& operation) {
  llvm::Intrinsic::ID checked = llvm::Intrinsic::sadd_with_overflow;
  if (operation.getOpcode() == Instruction::Sub) {
    checked = llvm::Intrinsic::ssub_with_overflow;
  } else if (operation.getOpcode() == Instruction::Mul) {
    checked = operation.hasNoSignedWrap() ? llvm::Intrinsic::smul_with_overflow
                                          : llvm::Intrinsic::umul_with_overflow;
  }
  return builder.CreateExtractValue(
      builder.CreateBinaryIntrinsic(checked, operation.getOperand(0), operation.getOperand(1)), 1);
}

} // namespace

bool may_overflow(const Instruction& instruction) {
  if (!instruction.getType()->isIntegerTy() || instruction.getType()->isIntegerTy(1)) {
    return false;
  }
  switch (instruction.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
    return instruction.hasNoSignedWrap() ? !is_counting(instruction) : is_total(instruction);
  case Instruction::Mul:
    return instruction.hasNoSignedWrap() || !is_scrambling(instruction);
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return true;
  case Instruction::Trunc:
    return !is_bit_pattern(instruction.getOperand(0));
  default:
    return false;
  }
}

void note_overflow(Instruction& instruction) {
  Builder builder(&instruction);
  llvm::Value* lost = nullptr;
  if (llvm::isa<llvm::TruncInst>(instruction)) {
    lost = truncation_loses(builder, instruction);
  } else if (instruction.isCast()) {
    lost = conversion_loses(builder, instruction);
  } else {
    lost = arithmetic_loses(builder, instruction);
  }
  llvm::Value* const bit = builder.CreateZExt(lost, builder.getInt8Ty());
  llvm::Constant* const flag = address_constant(builder, &call_state.integer_overflow);
  builder.CreateStore(builder.CreateOr(builder.CreateLoad(builder.getInt8Ty(), flag), bit), flag);
}

} // namespace metarel::runner
