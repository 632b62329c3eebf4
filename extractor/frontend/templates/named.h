#pragma once

#include "extractor/frontend/unit/extender.h"

#include <string>
#include <vector>

namespace metarel::extractor {

struct Instantiated {
  std::vector<clang::FunctionDecl*> functions;
  /// The compiler's first complaint. Where there are functions, it is about the others.
  std::string error;
};

/// Each overload that takes the arguments and compiles, or each such member of a class.
[[nodiscard]] Instantiated instantiate(const InstantiationName& name, Extender& extender);

} // namespace metarel::extractor
