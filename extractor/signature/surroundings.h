#pragma once

#include "core/function.h"

#include <string>
#include <vector>

namespace llvm {
class Module;
}

namespace metarel::extractor {

/// Sets `is_private` and `preconditions` of a function that has its signature.
void find_preconditions(llvm::Module& module, Function& function, bool is_in_header);

/// The symbols of the nearest functions that it reaches, apart from the standard library's.
[[nodiscard]] std::vector<std::string> callees_of(const llvm::Module& module,
                                                  const Function& function);

} // namespace metarel::extractor
