#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <cstddef>
#include <vector>

namespace llvm {
class CallBase;
class Function;
} // namespace llvm

namespace metarel::extractor {

/// Inlines into one function whatever it calls, outermost calls first, within a budget. Library
/// calls are replaced by their models, and paths that abort or throw are cut.
class Inliner {
public:
  explicit Inliner(llvm::Function& caller) : caller_(caller) {}

  /// Returns whether anything changed. Run it again once indirect calls have become direct.
  bool run();

private:
  /// A call, and the index in `history_` of the inlining that brought it in.
  struct Site {
    llvm::CallBase* call = nullptr;
    std::size_t origin = 0;
  };
  struct Step {
    const llvm::Function* callee = nullptr;
    std::size_t origin = 0;
    /// How many branching functions lead to it.
    std::size_t level = 0;
  };

  bool expand(Site site, std::vector<Site>& sites);
  [[nodiscard]] bool is_within(const llvm::Function& callee, std::size_t origin) const;
  llvm::Function& body_for(llvm::Function& callee);

  llvm::Function& caller_;
  std::vector<Step> history_{Step{}};
  llvm::DenseMap<const llvm::Function*, llvm::Function*> bodies_;
  llvm::DenseMap<const llvm::Function*, std::size_t> copies_;
  llvm::DenseSet<const llvm::Function*> multiplying_;
  std::size_t spent_ = 0;
};

} // namespace metarel::extractor
