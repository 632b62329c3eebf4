#include "extractor/project/plain/floating_point.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <string>

namespace metarel::extractor {
namespace {

using llvm::Instruction;

void supersede(Instruction& instruction, llvm::Value* replacement) {
  // Mutants tell the source's operators by their names.
  if (llvm::isa<Instruction>(replacement) && instruction.hasName()) {
    replacement->takeName(&instruction);
  }
  instruction.replaceAllUsesWith(replacement);
  instruction.eraseFromParent();
}

/// Each constrained intrinsic is named after the instruction or the intrinsic that it stands for.
llvm::Value* unconstrained(llvm::ConstrainedFPIntrinsic& call) {
  llvm::IRBuilder<> builder(&call);
  const llvm::SmallVector<llvm::Value*> operands(call.arg_begin(),
                                                 call.arg_begin() + call.getNonMetadataArgCount());
  if (const auto* comparison = llvm::dyn_cast<llvm::ConstrainedFPCmpIntrinsic>(&call)) {
    return builder.CreateFCmp(comparison->getPredicate(), operands[0], operands[1]);
  }
  const llvm::StringRef name =
      llvm::Intrinsic::getBaseName(call.getIntrinsicID()).rsplit('.').second;
  for (unsigned opcode = Instruction::BinaryOpsBegin; opcode < Instruction::CastOpsEnd; ++opcode) {
    if (name == Instruction::getOpcodeName(opcode)) {
      return Instruction::isCast(opcode)
                 ? builder.CreateCast(static_cast<Instruction::CastOps>(opcode), operands[0],
                                      call.getType())
                 : builder.CreateNAryOp(opcode, operands);
    }
  }
  return builder.CreateIntrinsic(call.getType(),
                                 llvm::Function::lookupIntrinsicID("llvm." + name.str()), operands);
}

/// Unoptimised code computes a product as soon as it has the factors.
void follow_operands(llvm::Value* value) {
  auto* product = llvm::dyn_cast<Instruction>(value);
  for (Instruction* earlier = product == nullptr ? nullptr : product->getPrevNode();
       earlier != nullptr && !llvm::isa<llvm::PHINode>(earlier); earlier = earlier->getPrevNode()) {
    if (llvm::is_contained(product->operand_values(), earlier)) {
      product->moveAfter(earlier);
      return;
    }
  }
}

/// Clang writes `a * b - c` as a sum with `-c`, at the place of the minus.
void split_multiply_add(llvm::IntrinsicInst& fused) {
  const auto subtracted = [&](unsigned index) {
    auto* negation = llvm::dyn_cast<llvm::UnaryOperator>(fused.getArgOperand(index));
    const bool is_implied = negation != nullptr && negation->hasOneUse() &&
                            negation->getDebugLoc() == fused.getDebugLoc();
    return is_implied ? negation : nullptr;
  };
  llvm::UnaryOperator* minus_product = subtracted(0);
  llvm::UnaryOperator* minus_term = minus_product == nullptr ? subtracted(2) : nullptr;
  llvm::IRBuilder<> builder(&fused);
  llvm::Value* product = builder.CreateFMul(minus_product == nullptr ? fused.getArgOperand(0)
                                                                     : minus_product->getOperand(0),
                                            fused.getArgOperand(1), "mul");
  follow_operands(product);
  llvm::Value* term = fused.getArgOperand(2);
  if (minus_product != nullptr) {
    supersede(fused, builder.CreateFSub(term, product, "sub"));
    minus_product->eraseFromParent();
  } else if (minus_term != nullptr) {
    supersede(fused, builder.CreateFSub(product, minus_term->getOperand(0), "sub"));
    minus_term->eraseFromParent();
  } else {
    // What is computed first stands on the left, but the variable of `+=` is read last.
    const auto* first = llvm::dyn_cast<Instruction>(term);
    const auto* second = llvm::dyn_cast<Instruction>(product);
    const auto* store =
        fused.hasOneUse() ? llvm::dyn_cast<llvm::StoreInst>(fused.user_back()) : nullptr;
    const bool term_leads =
        first != nullptr && second != nullptr &&
        (first->getParent() != second->getParent() || first->comesBefore(second) ||
         (store != nullptr && first->getDebugLoc() == fused.getDebugLoc()));
    supersede(fused, term_leads ? builder.CreateFAdd(term, product, "add")
                                : builder.CreateFAdd(product, term, "add"));
  }
}

/// The function that may set `errno`, for which the instruction stands where `errno` is ignored.
std::string library_function_behind(const Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  llvm::StringRef name = instruction.getOpcode() == Instruction::FRem ? "fmod" : "";
  if (call != nullptr) {
    name = llvm::Intrinsic::getBaseName(call->getIntrinsicID()).split('.').second;
  }
  const llvm::Type* type = instruction.getType();
  const bool sets_errno = llvm::is_contained(
      {"fmod", "sqrt", "pow", "exp", "exp2", "exp10", "log", "log2", "log10", "sin", "cos", "tan"},
      name);
  return sets_errno && (type->isDoubleTy() || type->isFloatTy())
             ? name.str() + (type->isFloatTy() ? "f" : "")
             : "";
}

bool restore_library_call(Instruction& instruction) {
  const std::string name = library_function_behind(instruction);
  // A function of that name may itself be written with the builtin.
  llvm::Module& module = *instruction.getModule();
  const llvm::GlobalValue* known = name.empty() ? nullptr : module.getNamedValue(name);
  if (name.empty() || (known != nullptr && !known->isDeclaration())) {
    return false;
  }
  llvm::SmallVector<llvm::Value*> arguments(instruction.operand_values());
  arguments.pop_back_n(llvm::isa<llvm::CallBase>(instruction) ? 1 : 0);
  const llvm::SmallVector<llvm::Type*> types(arguments.size(), instruction.getType());
  llvm::CallInst* call =
      llvm::IRBuilder<>(&instruction)
          .CreateCall(module.getOrInsertFunction(
                          name, llvm::FunctionType::get(instruction.getType(), types, false)),
                      arguments);
  call->setDoesNotThrow();
  supersede(instruction, call);
  return true;
}

/// The flags of a vector's reduction are part of what the source asked for.
bool is_relaxed(const Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  return llvm::isa<llvm::FPMathOperator>(instruction) && instruction.getFastMathFlags().any() &&
         (call == nullptr || !call->getCalledOperand()->getName().starts_with("llvm.vector."));
}

bool make_operation_plain(Instruction& instruction, Origin origin) {
  const bool was_relaxed = is_relaxed(instruction);
  if (was_relaxed) {
    instruction.copyFastMathFlags(llvm::FastMathFlags());
  }
  auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  switch (call == nullptr ? llvm::Intrinsic::not_intrinsic : call->getIntrinsicID()) {
  case llvm::Intrinsic::fmuladd:
    split_multiply_add(*call);
    return true;
  case llvm::Intrinsic::arithmetic_fence:
    call->replaceAllUsesWith(call->getArgOperand(0));
    call->eraseFromParent();
    return true;
  case llvm::Intrinsic::fptosi_sat:
  case llvm::Intrinsic::fptoui_sat:
    supersede(*call, llvm::IRBuilder<>(call).CreateCast(call->getIntrinsicID() ==
                                                                llvm::Intrinsic::fptosi_sat
                                                            ? Instruction::FPToSI
                                                            : Instruction::FPToUI,
                                                        call->getArgOperand(0), call->getType()));
    return true;
  default:
    const bool may_ignore_errno =
        origin == Origin::other_flags || (origin == Origin::own_flags && was_relaxed);
    return (may_ignore_errno && restore_library_call(instruction)) || was_relaxed;
  }
}

} // namespace

bool make_floating_point_plain(llvm::Module& module, Origin origin) {
  bool changed = false;
  for (llvm::Function& function : module) {
    for (Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
      llvm::Value* operation = &instruction;
      if (auto* constrained = llvm::dyn_cast<llvm::ConstrainedFPIntrinsic>(operation)) {
        operation = unconstrained(*constrained);
        supersede(instruction, operation);
        changed = true;
      } else if (llvm::isa<llvm::UnaryOperator>(operation) &&
                 llvm::isa<llvm::ConstantFP>(instruction.getOperand(0))) {
        // Its operand was constrained, and has just been folded.
        operation = llvm::IRBuilder<>(&instruction).CreateFNeg(instruction.getOperand(0));
        supersede(instruction, operation);
        changed = true;
      }
      if (auto* remaining = llvm::dyn_cast<Instruction>(operation)) {
        changed |= make_operation_plain(*remaining, origin);
      }
    }
  }
  return changed;
}

} // namespace metarel::extractor
