#pragma once

#include "extractor/frontend/extender.h"

#include <string>
#include <vector>

namespace metarel::extractor {

struct Instantiated {
  std::vector<clang::FunctionDecl*> functions;
  /// The compiler's first complaint. It matters only where there is no function.
  std::string error;
};

/// Each overload that takes the arguments and compiles, or all the members of a class.
[[nodiscard]] Instantiated instantiate(const InstantiationName& name, Extender& extender);

} // namespace metarel::extractor
