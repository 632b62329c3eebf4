#include "extractor/signature/block_order.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>

#include <algorithm>

namespace metarel::extractor::signature {

BlockOrder::BlockOrder(const llvm::Function& function) {
  // Clang makes a loop's body the first successor, so the search takes successors from the last.
  std::vector<std::pair<const llvm::BasicBlock*, unsigned>> path;
  const auto enter = [&](const llvm::BasicBlock* block) {
    if (!block->isEHPad() && indices_.try_emplace(block).second) {
      path.emplace_back(block, llvm::succ_size(block));
    }
  };
  enter(&function.getEntryBlock());
  while (!path.empty()) {
    auto& [block, left] = path.back();
    if (left > 0) {
      enter(block->getTerminator()->getSuccessor(--left));
    } else {
      blocks_.push_back(block);
      path.pop_back();
    }
  }
  std::ranges::reverse(blocks_);
  for (unsigned index = 0; index < blocks_.size(); ++index) {
    indices_[blocks_[index]] = index;
  }
  for (unsigned index = 1; index < blocks_.size(); ++index) {
    add_loop(index);
  }
}

void BlockOrder::add_loop(unsigned header) {
  llvm::SmallVector<unsigned> pending;
  const auto add_predecessors = [&](unsigned block) {
    for (const llvm::BasicBlock* predecessor : llvm::predecessors(blocks_[block])) {
      if (index_of(predecessor) >= header) {
        pending.push_back(index_of(predecessor));
      }
    }
  };
  add_predecessors(header);
  if (pending.empty()) {
    return;
  }
  Loop loop{header, llvm::BitVector(static_cast<unsigned>(blocks_.size()))};
  loop.blocks.set(header);
  while (!pending.empty()) {
    if (const unsigned block = pending.pop_back_val(); !loop.blocks.test(block)) {
      loop.blocks.set(block);
      add_predecessors(block);
    }
  }
  for (const unsigned block : loop.blocks.set_bits()) {
    for (const llvm::Instruction& instruction : *blocks_[block]) {
      if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
        loop.stored.insert(store->getPointerOperand());
      }
    }
  }
  loops_.push_back(std::move(loop));
}

const BlockOrder::Loop* BlockOrder::loop_headed_by(unsigned block) const {
  const auto found = std::ranges::find(loops_, block, &Loop::header);
  return found == loops_.end() ? nullptr : &*found;
}

bool BlockOrder::tests_loop(unsigned block) const {
  for (const Loop& loop : llvm::reverse(loops_)) {
    if (loop.blocks.test(block)) {
      return llvm::any_of(llvm::successors(blocks_[block]), [&](const llvm::BasicBlock* next) {
        return !loop.blocks.test(index_of(next));
      });
    }
  }
  return false;
}

} // namespace metarel::extractor::signature
