#include "runner/mutate/bypass.h"

#include "runner/mutate/switch.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <algorithm>

namespace metarel::runner {
namespace {

/// With fewer, a copy takes longer to compile than it saves.
constexpr std::size_t fewest_mutants_for_a_bypass = 16;

/// Labels, in C or in assembly, must be there only once.
bool can_be_bypassed(const llvm::Function& function) {
  return !function.isVarArg() &&
         std::ranges::none_of(llvm::instructions(function), [](const llvm::Instruction& one) {
           const auto* const call = llvm::dyn_cast<llvm::CallBase>(&one);
           return one.getParent()->hasAddressTaken() || (call != nullptr && call->isInlineAsm());
         });
}

} // namespace

void add_bypass(llvm::Function& function, std::span<const std::uint32_t> mutants) {
  if (mutants.size() < fewest_mutants_for_a_bypass || !can_be_bypassed(function)) {
    return;
  }
  llvm::ValueToValueMapTy copies;
  llvm::Function* const plain = llvm::CloneFunction(&function, copies);
  Switch::remove_all(*plain);

  llvm::Instruction* const start = start_of(function.getEntryBlock());
  Builder builder(start);
  const auto [first, last] = std::ranges::minmax(mutants);
  llvm::Value* const is_elsewhere = builder.CreateICmpUGT(
      builder.CreateSub(Switch::current(builder), builder.getInt32(first + 1)),
      builder.getInt32(last - first));
  llvm::Value* const is_unwatched = builder.CreateIsNull(builder.CreateLoad(
      builder.getInt8Ty(), address_constant(builder, &call_state.watches_switches)));
  llvm::Instruction* const end =
      llvm::SplitBlockAndInsertIfThen(builder.CreateAnd(is_elsewhere, is_unwatched), start, true);
  builder.SetInsertPoint(end);
  llvm::CallInst* const call = builder.CreateCall(
      plain, llvm::SmallVector<llvm::Value*>(llvm::make_pointer_range(function.args())));
  call->setCallingConv(plain->getCallingConv());
  call->setAttributes(plain->getAttributes().removeFnAttributes(plain->getContext()));
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
  end->eraseFromParent();
}

} // namespace metarel::runner
