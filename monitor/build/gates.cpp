#include "monitor/build/gates.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

namespace metarel::monitor {
namespace {

using Blocks = llvm::SmallVector<llvm::BasicBlock*>;
using BodiesOf = llvm::DenseMap<const llvm::Value*, Bodies>;

llvm::GlobalVariable* new_counter(llvm::Module& module) {
  llvm::Type* const type = llvm::Type::getInt64Ty(module.getContext());
  return new llvm::GlobalVariable(module, type, false, llvm::GlobalValue::InternalLinkage,
                                  llvm::Constant::getNullValue(type), "metarel.gate");
}

/// How many executions the gate skips from here on.
llvm::Value* next_gap(llvm::IRBuilder<>& code) {
  llvm::Module& module = *code.GetInsertBlock()->getModule();
  llvm::CallInst* const gap =
      code.CreateCall(module.getOrInsertFunction("metarel_gap", code.getInt64Ty(), code.getPtrTy()),
                      {new_counter(module)});
  gap->setDoesNotThrow();
  gap->setOnlyAccessesInaccessibleMemOrArgMem();
  return gap;
}

llvm::Function* copy_of(llvm::Function& function) {
  llvm::ValueToValueMapTy unused;
  llvm::Function* const copy = llvm::CloneFunction(&function, unused);
  copy->setLinkage(llvm::GlobalValue::InternalLinkage);
  copy->setComdat(nullptr);
  return copy;
}

/// Those of its calls that lead to a gate.
std::vector<llvm::CallBase*> gated_calls(llvm::BasicBlock* block, const BodiesOf& bodies) {
  std::vector<llvm::CallBase*> calls;
  for (llvm::Instruction& instruction : *block) {
    if (auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
        call != nullptr && bodies.contains(call->getCalledOperand())) {
      calls.push_back(call);
    }
  }
  return calls;
}

void make_plain(llvm::BasicBlock* block, const BodiesOf& bodies) {
  for (llvm::CallBase* const call : gated_calls(block, bodies)) {
    call->setCalledOperand(bodies.at(call->getCalledOperand()).plain);
  }
}

/// Afterwards no value outlives its block, so control may pass between copies of a loop.
void keep_values_in_memory(llvm::Function& function) {
  std::vector<llvm::Instruction*> escaping;
  std::vector<llvm::PHINode*> joins;
  for (llvm::Instruction& value : llvm::instructions(function)) {
    const auto is_apart = [&](const llvm::User* user) {
      return llvm::isa<llvm::PHINode>(user) ||
             llvm::cast<llvm::Instruction>(user)->getParent() != value.getParent();
    };
    if (!value.getParent()->isEntryBlock() && llvm::any_of(value.users(), is_apart)) {
      escaping.push_back(&value);
    }
  }
  for (llvm::Instruction* const value : escaping) {
    llvm::DemoteRegToStack(*value);
  }
  for (llvm::BasicBlock& block : function) {
    llvm::append_range(joins, llvm::make_pointer_range(block.phis()));
  }
  for (llvm::PHINode* const join : joins) {
    llvm::DemotePHIToStack(join);
  }
}

/// Whether nothing in the slot outlasts one round of the loop's body: it is a variable of that
/// body, or one of the compiler's temporaries, whose names have a dot.
bool is_local_to(const llvm::AllocaInst& slot, llvm::ArrayRef<llvm::BasicBlock*> body) {
  bool starts_there = slot.getName().contains('.');
  for (const llvm::User* const user : slot.users()) {
    const auto* const use = llvm::cast<llvm::Instruction>(user);
    const auto* const marker = llvm::dyn_cast<llvm::LifetimeIntrinsic>(use);
    if (marker == nullptr || marker->getIntrinsicID() == llvm::Intrinsic::lifetime_start) {
      starts_there = starts_there || marker != nullptr;
      if (!llvm::is_contained(body, use->getParent())) {
        return false;
      }
    }
  }
  return starts_there && !slot.use_empty();
}

/// The plain copy counts down within the loop's own test. So it keeps its one exit, and can still
/// be vectorised. The header comes first among the blocks.
void gate_loop(Blocks blocks, const BodiesOf& bodies) {
  llvm::BasicBlock* const header = blocks.front();
  llvm::Function& function = *header->getParent();
  const auto stays = [&](llvm::BasicBlock* next) { return llvm::is_contained(blocks, next); };
  if (!llvm::isa<llvm::BranchInst>(header->getTerminator()) ||
      llvm::count_if(llvm::successors(header), stays) != 1 ||
      llvm::is_contained(llvm::successors(header), header)) {
    blocks.push_back(header->splitBasicBlock(header->begin()));
  }
  auto* const test = llvm::cast<llvm::BranchInst>(header->getTerminator());
  const unsigned onward = stays(test->getSuccessor(0)) ? 0 : 1;
  llvm::BasicBlock* const body = test->getSuccessor(onward);

  llvm::ValueToValueMapTy copied;
  // The watched body hands out their addresses, which would keep them out of registers.
  for (llvm::Instruction& instruction : function.getEntryBlock()) {
    if (auto* const slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
        slot != nullptr && is_local_to(*slot, llvm::ArrayRef(blocks).drop_front())) {
      llvm::Instruction* const own = slot->clone();
      own->insertBefore(slot);
      copied[slot] = own;
    }
  }
  Blocks copies;
  for (llvm::BasicBlock* const block : blocks) {
    copied[block] = copies.emplace_back(llvm::CloneBasicBlock(block, copied, "", &function));
    make_plain(copies.back(), bodies);
  }
  llvm::remapInstructionsInBlocks(copies, copied);
  auto* const plain_test = llvm::cast<llvm::BranchInst>(copies.front()->getTerminator());
  llvm::BasicBlock* const plain_body = plain_test->getSuccessor(onward);

  llvm::IRBuilder<> code(&*function.getEntryBlock().begin());
  const auto new_block = [&] { return llvm::BasicBlock::Create(code.getContext(), "", &function); };
  llvm::Value* const zero = code.getInt64(0);
  llvm::Value* const left = code.CreateAlloca(code.getInt64Ty());
  code.CreateStore(zero, left);

  llvm::BasicBlock* const pass = new_block();
  code.SetInsertPoint(pass);
  code.CreateStore(next_gap(code), left);
  code.CreateBr(body);

  code.SetInsertPoint(new_block());
  test->setSuccessor(onward, code.GetInsertBlock());
  code.CreateCondBr(code.CreateICmpNE(code.CreateLoad(code.getInt64Ty(), left), zero), plain_body,
                    pass);

  code.SetInsertPoint(plain_test);
  llvm::Value* const rest =
      code.CreateSub(code.CreateLoad(code.getInt64Ty(), left), code.getInt64(1));
  code.CreateStore(rest, left);
  llvm::Value* goes_on = code.CreateICmpNE(rest, zero);
  if (plain_test->isConditional()) {
    llvm::Value* const condition = plain_test->getCondition();
    goes_on = code.CreateAnd(goes_on, onward == 0 ? condition : code.CreateNot(condition));
  }
  llvm::BasicBlock* const leave = copies.front()->splitBasicBlock(plain_test);
  llvm::ReplaceInstWithInst(copies.front()->getTerminator(),
                            llvm::BranchInst::Create(plain_body, leave, goes_on));
  plain_test->setSuccessor(onward, pass);
}

void gate_loops(llvm::Function& function, const BodiesOf& bodies) {
  keep_values_in_memory(function);
  const llvm::LoopInfo loops{llvm::DominatorTree(function)};
  // Outer ones come first, so that their copies hold no gates.
  for (const llvm::Loop* const loop : loops.getLoopsInPreorder()) {
    if (!loop->getHeader()->isEHPad() && llvm::any_of(loop->blocks(), [&](llvm::BasicBlock* block) {
          return !gated_calls(block, bodies).empty();
        })) {
      gate_loop(Blocks(loop->blocks()), bodies);
    }
  }
}

void turn_into_gate(llvm::Function& function, const Bodies& bodies) {
  const llvm::GlobalValue::LinkageTypes linkage = function.getLinkage();
  function.deleteBody();
  function.setLinkage(linkage);
  llvm::IRBuilder<> code(function.getContext());
  const auto new_block = [&] { return llvm::BasicBlock::Create(code.getContext(), "", &function); };
  const auto hand_over_to = [&](llvm::Function* body) {
    llvm::CallInst* const call = code.CreateCall(
        body, llvm::to_vector_of<llvm::Value*>(llvm::make_pointer_range(function.args())));
    call->setCallingConv(body->getCallingConv());
    call->setAttributes(body->getAttributes().removeFnAttributes(code.getContext()));
    code.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
  };
  llvm::GlobalVariable* const counter = new_counter(*function.getParent());
  counter->setThreadLocal(true);

  code.SetInsertPoint(new_block());
  llvm::Value* const left = code.CreateThreadLocalAddress(counter);
  llvm::Value* const count = code.CreateLoad(code.getInt64Ty(), left);
  llvm::BasicBlock* const skip = new_block();
  llvm::BasicBlock* const pass = new_block();
  code.CreateCondBr(code.CreateIsNotNull(count), skip, pass);
  code.SetInsertPoint(skip);
  code.CreateStore(code.CreateSub(count, code.getInt64(1)), left);
  hand_over_to(bodies.plain);
  code.SetInsertPoint(pass);
  code.CreateStore(next_gap(code), left);
  hand_over_to(bodies.watched);
}

} // namespace

bool can_copy(const llvm::Function& function) {
  return !function.isDeclarationForLinker() && !function.isVarArg() &&
         !function.isPresplitCoroutine() && !function.hasFnAttribute(llvm::Attribute::Naked) &&
         llvm::none_of(function, [](const llvm::BasicBlock& block) {
           return block.hasAddressTaken() || block.getTerminatingMustTailCall() != nullptr ||
                  llvm::isa<llvm::CallBrInst>(block.getTerminator());
         });
}

void add_gates(const Functions& functions,
               llvm::function_ref<void(llvm::Function&, const Bodies&)> add_probes) {
  const Functions gated = with_callers(functions, can_copy);
  BodiesOf bodies;
  for (llvm::Function* const function : gated) {
    // The source may have declared it `const` or `pure`.
    function->removeFnAttr(llvm::Attribute::Memory);
    const Bodies made = bodies[function] = {copy_of(*function), copy_of(*function)};
    // The frames of the two must not add up.
    made.watched->removeFnAttr(llvm::Attribute::AlwaysInline);
    made.watched->addFnAttr(llvm::Attribute::NoInline);
  }
  for (llvm::Function* const function : gated) {
    const Bodies& own = bodies.at(function);
    for (llvm::BasicBlock& block : *own.plain) {
      make_plain(&block, bodies);
    }
    if (functions.contains(function)) {
      add_probes(*function, own);
    }
    gate_loops(*own.watched, bodies);
    turn_into_gate(*function, own);
  }
}

} // namespace metarel::monitor
