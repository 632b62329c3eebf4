#pragma once

#include "core/signature.h"

#include <llvm/IR/PassManager.h>

namespace metarel::extractor {

/// A function in the form that graphs are built from: callees inlined, variables in SSA form,
/// switches lowered and loops canonical, with nothing unrolled or vectorised.
///
/// The copy lives in the original's module, which is as it was again once this is destroyed. It
/// serves analysis alone and must not be run.
class NormalisedCopy {
public:
  NormalisedCopy(llvm::Function& original, const Signature& signature);
  NormalisedCopy(const NormalisedCopy&) = delete;
  NormalisedCopy& operator=(const NormalisedCopy&) = delete;
  ~NormalisedCopy();

  [[nodiscard]] llvm::Function& function() { return copy_; }

  template <typename Analysis> [[nodiscard]] typename Analysis::Result& analyse() {
    analyses_.registerPass([] { return Analysis(); });
    return analyses_.getResult<Analysis>(copy_);
  }

private:
  template <typename Pass> void run(Pass pass);
  void simplify();

  /// Every function after this one in the module was added for the copy.
  llvm::Function& last_original_;
  llvm::Function& copy_;
  llvm::FunctionAnalysisManager analyses_;
};

} // namespace metarel::extractor
