#pragma once

#include "core/function.h"

#include <string>
#include <vector>

namespace llvm {
class Module;
}

namespace metarel::extractor {

/// The lines of one definition that hold code.
struct SourceSpan {
  /// As `shown_path_of` gives it.
  std::string file;
  unsigned first_line = 0;
  unsigned last_line = 0;

  auto operator<=>(const SourceSpan&) const = default;
};

/// The function's own definition, then those of all that it reaches. The order depends on the code
/// alone, not on where it stands.
[[nodiscard]] std::vector<SourceSpan> spans_reached(const llvm::Module& module,
                                                    const Function& function);

} // namespace metarel::extractor
