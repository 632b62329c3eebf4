#pragma once

#include "extractor/frontend/unit/extender.h"

#include <map>
#include <string>

namespace metarel::extractor {

/// Adds a typed call of each function to the translation unit, and returns the names of their
/// entries. A function that is left out gets its call later, from debug info. It switches macros
/// and the checks of access off.
[[nodiscard]] std::map<const clang::FunctionDecl*, std::string>
add_calls(llvm::ArrayRef<clang::FunctionDecl*> functions, Extender& extender);

} // namespace metarel::extractor
