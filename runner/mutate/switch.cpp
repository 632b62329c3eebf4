#include "runner/mutate/switch.h"

#include "runner/guard/call_state.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

namespace metarel::runner {

llvm::Value* Switch::current(Builder& builder) {
  return builder.CreateLoad(builder.getInt32Ty(), address_constant(builder, &call_state.mutant));
}

llvm::Value* Switch::is_on(Builder& builder) const {
  builder.CreateStore(builder.getInt8(1), address_constant(builder, flag_));
  return builder.CreateICmpEQ(current(builder), builder.getInt32(number_));
}

void Switch::remove_all(llvm::Function& function) {
  Builder builder(function.getContext());
  const llvm::Constant* const number = address_constant(builder, &call_state.mutant);
  std::vector<llvm::Instruction*> loads;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (llvm::getLoadStorePointerOperand(&instruction) == number) {
      loads.push_back(&instruction);
    }
  }
  // Each is the three instructions of `is_on`, and a choice or a branch.
  for (llvm::Instruction* const load : loads) {
    llvm::Instruction* const test = load->user_back();
    auto* const choice = llvm::dyn_cast<llvm::SelectInst>(test->user_back());
    test->replaceAllUsesWith(builder.getFalse());
    if (choice != nullptr) {
      choice->replaceAllUsesWith(choice->getFalseValue());
      choice->eraseFromParent();
    }
    load->getPrevNode()->eraseFromParent();
    test->eraseFromParent();
    load->eraseFromParent();
  }
  for (llvm::BasicBlock& block : function) {
    llvm::ConstantFoldTerminator(&block);
  }
  llvm::EliminateUnreachableBlocks(function);
  for (llvm::BasicBlock& block : llvm::make_early_inc_range(function)) {
    llvm::MergeBlockIntoPredecessor(&block);
  }
}

bool Switch::can_change(const llvm::Instruction& instruction) {
  if (const auto* const invoke = llvm::dyn_cast<llvm::InvokeInst>(&instruction)) {
    const llvm::BasicBlock* const next = invoke->getNormalDest();
    return next->getSinglePredecessor() != nullptr && next->phis().empty();
  }
  const auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return call == nullptr || (!call->isMustTailCall() && !call->isInlineAsm());
}

void Switch::replace_result(llvm::Instruction& instruction, MakeValue make) const {
  const llvm::SmallVector<llvm::Use*> uses(llvm::make_pointer_range(instruction.uses()));
  auto* const invoke = llvm::dyn_cast<llvm::InvokeInst>(&instruction);
  llvm::Instruction* const next =
      invoke == nullptr ? instruction.getNextNode() : &invoke->getNormalDest()->front();
  llvm::BasicBlock* const before = next->getParent();
  Builder builder(next);
  llvm::Instruction* const detour = llvm::SplitBlockAndInsertIfThen(is_on(builder), next, false);
  builder.SetInsertPoint(detour);
  llvm::Value* const changed = make(builder);
  builder.SetInsertPoint(next);
  llvm::PHINode* const either = builder.CreatePHI(instruction.getType(), 2);
  for (llvm::Use* const use : uses) {
    use->set(either);
  }
  either->addIncoming(&instruction, before);
  either->addIncoming(changed, detour->getParent());
}

void Switch::replace_operand(llvm::Use& operand, MakeValue make) const {
  auto* const user = llvm::cast<llvm::Instruction>(operand.getUser());
  auto* const join = llvm::dyn_cast<llvm::PHINode>(user);
  Builder builder(join == nullptr ? user : join->getIncomingBlock(operand)->getTerminator());
  llvm::Value* const changed = make(builder);
  llvm::Value* const either = builder.CreateSelect(is_on(builder), changed, operand.get());
  if (join == nullptr) {
    operand.set(either);
  } else {
    join->setIncomingValueForBlock(join->getIncomingBlock(operand), either);
  }
}

void Switch::skip(llvm::Instruction& instruction) const {
  llvm::BasicBlock* const before = instruction.getParent();
  llvm::BasicBlock* const alone = before->splitBasicBlock(&instruction);
  auto* const invoke = llvm::dyn_cast<llvm::InvokeInst>(&instruction);
  llvm::BasicBlock* const after = invoke == nullptr
                                      ? alone->splitBasicBlock(instruction.getNextNode())
                                      : invoke->getNormalDest();
  before->getTerminator()->eraseFromParent();
  Builder builder(before);
  builder.CreateCondBr(is_on(builder), after, alone);
}

} // namespace metarel::runner
