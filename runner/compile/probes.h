#pragma once

#include "runner/compile/image.h"
#include "runner/copy/module_copy.h"

#include <vector>

namespace metarel::runner {

/// Adds to a function what watches it run: it counts steps, marks the blocks that it reaches, notes
/// what it compares, checks its accesses, notes integer overflow and fills its uninitialised
/// variables.
class Probes {
public:
  /// Chooses the places, so make it before the function is mutated, and `insert` afterwards.
  Probes(const CopiedFunction& function, Sources& sources, Image& image);
  void insert(Image& image) const;

  /// Adds those for `Image::Entry::comparisons`.
  void list_comparisons(std::vector<std::uint32_t>& places) const;

private:
  void note_lines(llvm::BasicBlock& block, Sources& sources, Image& image);
  void note_operands() const;
  void fill_variables() const;

  const CopiedFunction& function_;
  std::vector<llvm::BasicBlock*> counted_;
  std::vector<std::pair<llvm::BasicBlock*, std::size_t>> long_blocks_;
  std::vector<std::pair<llvm::BasicBlock*, std::uint32_t>> marked_;
  std::vector<std::pair<llvm::CmpInst*, std::uint32_t>> comparisons_;
  std::vector<llvm::Instruction*> accesses_;
  std::vector<llvm::Instruction*> overflowing_;
  std::vector<llvm::AllocaInst*> uninitialised_;
};

} // namespace metarel::runner
