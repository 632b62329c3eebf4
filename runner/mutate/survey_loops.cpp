#include "runner/mutate/survey.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace metarel::runner {
namespace {

/// Adds the local variables that a small integer expression reads.
void add_variables_read(const llvm::Value* value,
                        llvm::SmallVectorImpl<const llvm::Value*>& variables, unsigned depth = 0) {
  constexpr unsigned deepest = 3;
  if (const auto* const load = llvm::dyn_cast<llvm::LoadInst>(value)) {
    if (llvm::isa<llvm::AllocaInst>(load->getPointerOperand()) && load->getType()->isIntegerTy()) {
      variables.push_back(load->getPointerOperand());
    }
  } else if (llvm::isa<llvm::CastInst, llvm::BinaryOperator, llvm::ICmpInst>(value) &&
             depth <= deepest) {
    for (const llvm::Value* const operand : llvm::cast<llvm::User>(value)->operand_values()) {
      add_variables_read(operand, variables, depth + 1);
    }
  }
}

bool advances(const llvm::StoreInst& store) {
  const llvm::Value* value = store.getValueOperand();
  if (const auto* const narrowed = llvm::dyn_cast<llvm::TruncInst>(value)) {
    value = narrowed->getOperand(0);
  }
  const auto* const sum = llvm::dyn_cast<llvm::BinaryOperator>(value);
  if (sum == nullptr ||
      (sum->getOpcode() != llvm::Instruction::Add && sum->getOpcode() != llvm::Instruction::Sub)) {
    return false;
  }
  llvm::SmallVector<const llvm::Value*> read;
  add_variables_read(sum->getOperand(0), read);
  return llvm::is_contained(read, store.getPointerOperand());
}

/// Also for either side of `a && b`, which clang joins before it leaves the loop.
bool keeps_going(const llvm::Value& condition, const llvm::Loop& loop) {
  return llvm::any_of(condition.users(), [&](const llvm::User* user) {
    const auto* const branch = llvm::dyn_cast<llvm::BranchInst>(user);
    if (branch == nullptr) {
      return llvm::isa<llvm::PHINode>(user) && user->hasOneUse() &&
             llvm::isa<llvm::BranchInst>(user->user_back()) && keeps_going(*user, loop);
    }
    return loop.contains(branch->getSuccessor(0)) &&
           (!loop.contains(branch->getSuccessor(1)) ||
            (branch->getParent() == loop.getHeader() && !branch->getSuccessor(1)->phis().empty()));
  });
}

const llvm::StoreInst* start_of_counter(const llvm::Value* counter, const llvm::Loop& loop) {
  const llvm::BasicBlock* const before = loop.getLoopPredecessor();
  if (before == nullptr) {
    return nullptr;
  }
  for (const llvm::Instruction& instruction : llvm::reverse(*before)) {
    const auto* const store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
    if (store != nullptr && store->getPointerOperand() == counter) {
      return store;
    }
  }
  return nullptr;
}

} // namespace

void Survey::find_loops() {
  const llvm::DominatorTree dominators(*function_.code);
  const llvm::LoopInfo loops(dominators);
  const auto note_counter = [&](const llvm::Value* variable, const llvm::Loop& loop) {
    bool counts = false;
    for (const llvm::User* const user : variable->users()) {
      const auto* const store = llvm::dyn_cast<llvm::StoreInst>(user);
      if (store != nullptr && loop.contains(store) && advances(*store)) {
        steps_.insert(store);
        counts = true;
      }
    }
    if (const llvm::StoreInst* const start = counts ? start_of_counter(variable, loop) : nullptr) {
      starts_.insert(start);
    }
    return counts;
  };
  for (const llvm::BasicBlock& block : *function_.code) {
    const llvm::Loop* const loop = loops.getLoopFor(&block);
    for (const llvm::Instruction& test : block) {
      if (loop == nullptr || !llvm::isa<llvm::ICmpInst>(test) || !keeps_going(test, *loop)) {
        continue;
      }
      llvm::SmallVector<const llvm::Value*> variables;
      add_variables_read(&test, variables);
      for (const llvm::Value* const variable : variables) {
        if (note_counter(variable, *loop)) {
          tests_.insert(&test);
        }
      }
    }
  }
}

} // namespace metarel::runner
