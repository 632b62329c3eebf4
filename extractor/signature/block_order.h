#pragma once

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallPtrSet.h>

#include <vector>

namespace llvm {
class BasicBlock;
class Function;
class Value;
} // namespace llvm

namespace metarel::extractor::signature {

/// A function's blocks in the order of the source: each after those that lead to it, and a loop's
/// body before what follows the loop. Exception handlers are left out.
class BlockOrder {
public:
  struct Loop {
    unsigned header = 0;
    llvm::BitVector blocks;
    /// The addresses that its own instructions store to.
    llvm::SmallPtrSet<const llvm::Value*, 8> stored;
  };

  explicit BlockOrder(const llvm::Function& function);

  [[nodiscard]] const std::vector<const llvm::BasicBlock*>& blocks() const { return blocks_; }
  [[nodiscard]] unsigned index_of(const llvm::BasicBlock* block) const {
    return indices_.lookup(block);
  }
  [[nodiscard]] const Loop* loop_headed_by(unsigned block) const;
  /// Whether one of the block's successors is outside the innermost loop around it.
  [[nodiscard]] bool tests_loop(unsigned block) const;

private:
  void add_loop(unsigned header);

  std::vector<const llvm::BasicBlock*> blocks_;
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> indices_;
  /// Outer ones first.
  std::vector<Loop> loops_;
};

} // namespace metarel::extractor::signature
