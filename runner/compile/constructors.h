#pragma once

#include "runner/copy/reach.h"

#include <vector>

namespace metarel::runner {

/// A module's global constructors. A function gets only those that bear on it, so one that hangs or
/// crashes costs no other function anything.
class Constructors {
public:
  struct Needed {
    const llvm::Function* function = nullptr;
    /// It touches a variable that the function itself reaches.
    bool essential = false;
    bool shares_heap = false;
  };

  Constructors(const llvm::Module& module, ReachFinder& finder);

  /// Those that touch a variable in `reach`, or one that another such constructor touches; or else
  /// every one. They are in the order in which they must run. Adds what they reach.
  [[nodiscard]] std::vector<Needed> choose(Reach& reach, bool every_one) const;

private:
  /// Each starts with the constructor itself.
  std::vector<Reach> reaches_;
};

} // namespace metarel::runner
