#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>

#include <vector>

namespace llvm {
class GlobalValue;
}

namespace metarel::extractor {

/// Which globals of a module mention which. It reads only those that it is asked about.
class UseGraph {
public:
  using Globals = std::vector<llvm::GlobalValue*>;

  /// Valid until the next call.
  [[nodiscard]] const Globals& uses_of(llvm::GlobalValue& global);
  /// The roots, and then all that they reach.
  [[nodiscard]] llvm::SetVector<llvm::GlobalValue*> reach(const Globals& roots);

private:
  llvm::DenseMap<const llvm::GlobalValue*, Globals> uses_;
};

} // namespace metarel::extractor
