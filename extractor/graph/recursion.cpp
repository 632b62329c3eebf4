#include "extractor/graph/recursion.h"

#include "extractor/graph/markers.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace metarel::extractor {
namespace {

std::vector<llvm::CallBase*> calls_to(llvm::Function& caller, const llvm::Function& callee) {
  std::vector<llvm::CallBase*> calls = instructions_of<llvm::CallBase>(caller);
  std::erase_if(calls,
                [&](const llvm::CallBase* call) { return call->getCalledFunction() != &callee; });
  return calls;
}

llvm::Function& promoted_clone(llvm::Function& function) {
  llvm::ValueToValueMapTy map;
  llvm::Function* clone = llvm::Function::Create(
      function.getFunctionType(), llvm::Function::InternalLinkage, "", function.getParent());
  for (const auto& [original, copy] : llvm::zip(function.args(), clone->args())) {
    copy.setName(original.getName());
    map[&original] = &copy;
  }
  // Cloning block by block shares the debug info, where `CloneFunction` would duplicate it.
  llvm::SmallVector<llvm::BasicBlock*> blocks;
  for (llvm::BasicBlock& block : function) {
    blocks.push_back(llvm::CloneBasicBlock(&block, map, "", clone));
    map[&block] = blocks.back();
  }
  llvm::remapInstructionsInBlocks(blocks, map);
  if (function.hasPersonalityFn()) {
    clone->setPersonalityFn(function.getPersonalityFn());
  }
  for (llvm::InvokeInst* invoke : instructions_of<llvm::InvokeInst>(*clone)) {
    llvm::changeToCall(invoke);
  }
  llvm::removeUnreachableBlocks(*clone);
  std::vector<llvm::AllocaInst*> cells = instructions_of<llvm::AllocaInst>(*clone);
  std::erase_if(cells,
                [](const llvm::AllocaInst* cell) { return !llvm::isAllocaPromotable(cell); });
  llvm::DominatorTree dominators(*clone);
  llvm::PromoteMemToReg(cells, dominators);
  return *clone;
}

/// The function without the paths on which it calls itself.
llvm::Function& base_case(llvm::Function& function) {
  llvm::Function& base = promoted_clone(function);
  for (auto calls = calls_to(base, function); !calls.empty(); calls = calls_to(base, function)) {
    llvm::changeToUnreachable(calls.front());
  }
  return base;
}

/// Turns `n / 2` into 1 and `(low + high) / 2` into `low`.
void split_off_first_element(llvm::Function& body) {
  namespace pattern = llvm::PatternMatch;
  for (llvm::BinaryOperator* half : instructions_of<llvm::BinaryOperator>(body)) {
    llvm::Value* whole = nullptr;
    if (!match(half, pattern::m_IDiv(pattern::m_Value(whole), pattern::m_SpecificInt(2))) &&
        !match(half, pattern::m_Shr(pattern::m_Value(whole), pattern::m_One()))) {
      continue;
    }
    llvm::Value* low = nullptr;
    llvm::Value* high = nullptr;
    const bool is_midpoint =
        match(whole, pattern::m_Add(pattern::m_Value(low), pattern::m_Value(high))) &&
        llvm::isa<llvm::Argument>(low) && llvm::isa<llvm::Argument>(high);
    half->replaceAllUsesWith(is_midpoint ? low : llvm::ConstantInt::get(half->getType(), 1));
  }
}

bool is_returned_as_is(const llvm::CallBase* call) {
  return llvm::all_of(call->users(), [](const llvm::User* user) {
    const auto is_exit = [](const llvm::User* next) {
      return llvm::isa<llvm::ReturnInst, llvm::PHINode>(next);
    };
    return is_exit(user) && llvm::all_of(user->users(), is_exit);
  });
}

/// Sends each call that another one follows to the base case, and returns the rest.
std::vector<llvm::CallBase*> last_calls(llvm::Function& body, const llvm::Function& function,
                                        llvm::Function& base) {
  const std::vector<llvm::CallBase*> calls = calls_to(body, function);
  std::vector<llvm::CallBase*> last;
  for (llvm::CallBase* call : calls) {
    const bool is_followed = llvm::any_of(calls, [&](const llvm::CallBase* other) {
      return other != call && llvm::isPotentiallyReachable(call, other) &&
             !llvm::isPotentiallyReachable(other, call);
    });
    if (is_followed) {
      call->setCalledFunction(&base);
    } else {
      last.push_back(call);
    }
  }
  if (last.size() < calls.size()) {
    split_off_first_element(body);
  }
  return last;
}

/// Unless it `combines`, the loop only descends, and returns what the base case gives at the end.
llvm::Function& make_loop(llvm::Function& function, llvm::Function& base, bool combines) {
  llvm::Function& body = promoted_clone(function);
  const std::vector<llvm::CallBase*> calls = last_calls(body, function, base);
  const bool carries = combines && !llvm::all_of(calls, is_returned_as_is);
  const bool descends = instructions_of<llvm::StoreInst>(body).empty();
  llvm::Type* result_type = body.getReturnType();

  llvm::BasicBlock* start = &body.getEntryBlock();
  auto* header = llvm::BasicBlock::Create(body.getContext(), "", &body, start);
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(body.getContext(), "", &body, header));
  llvm::IRBuilder<> in_header(header);
  std::vector<llvm::Value*> arguments;
  std::vector<llvm::Value*> cells;
  for (llvm::Argument& argument : body.args()) {
    cells.push_back(builder.CreateAlloca(argument.getType(), nullptr, argument.getName()));
    argument.replaceAllUsesWith(in_header.CreateLoad(argument.getType(), cells.back()));
    builder.CreateStore(&argument, cells.back());
    arguments.push_back(&argument);
  }
  llvm::Value* again = builder.CreateAlloca(builder.getInt1Ty(), nullptr, "again");
  llvm::Value* carried = carries ? builder.CreateAlloca(result_type, nullptr, "result") : nullptr;
  if (carries) {
    llvm::Function& first = descends ? make_loop(function, base, false) : base;
    builder.CreateStore(builder.CreateCall(&first, arguments), carried);
  }
  llvm::Instruction* enter = builder.CreateBr(header);
  in_header.CreateStore(builder.getFalse(), again);
  in_header.CreateBr(start);
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(*start)) {
    if (llvm::isa<llvm::AllocaInst>(instruction) &&
        llvm::isa<llvm::Constant>(instruction.getOperand(0))) {
      instruction.moveBefore(enter);
    }
  }

  for (llvm::CallBase* call : calls) {
    builder.SetInsertPoint(call);
    for (const auto& [argument, cell] : llvm::zip(call->args(), cells)) {
      builder.CreateStore(argument, cell);
    }
    builder.CreateStore(builder.getTrue(), again);
    if (carries) {
      call->replaceAllUsesWith(builder.CreateLoad(result_type, carried));
    } else if (!call->use_empty()) {
      call->replaceAllUsesWith(llvm::Constant::getNullValue(result_type));
    }
    if (!combines) {
      llvm::BasicBlock* block = call->getParent();
      block->splitBasicBlock(call);
      block->getTerminator()->setSuccessor(0, header);
    }
    call->eraseFromParent();
  }
  llvm::removeUnreachableBlocks(body);
  for (llvm::ReturnInst* exit : instructions_of<llvm::ReturnInst>(body)) {
    llvm::BasicBlock* block = exit->getParent();
    llvm::BasicBlock* done = block->splitBasicBlock(exit);
    block->getTerminator()->eraseFromParent();
    auto* repeat = llvm::BasicBlock::Create(body.getContext(), "", &body, done);
    builder.SetInsertPoint(block);
    builder.CreateCondBr(builder.CreateLoad(builder.getInt1Ty(), again), repeat, done);
    builder.SetInsertPoint(repeat);
    if (carries) {
      builder.CreateStore(exit->getReturnValue(), carried);
      exit->setOperand(0, llvm::IRBuilder<>(exit).CreateLoad(result_type, carried));
    }
    builder.CreateBr(header);
  }
  return body;
}

} // namespace

bool calls_itself(llvm::Function& function) { return !calls_to(function, function).empty(); }

llvm::Function& loop_for_recursion(llvm::Function& function) {
  return make_loop(function, base_case(function), true);
}

} // namespace metarel::extractor
