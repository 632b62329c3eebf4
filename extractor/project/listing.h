#pragma once

#include "core/function.h"

#include <optional>
#include <string>

namespace llvm {
class Function;
}

namespace metarel::extractor {

/// False for lambdas, thunks, initialisers, implicit members and whatever else the compiler makes.
[[nodiscard]] bool is_written_by_user(const llvm::Function& function);

/// Its names, lines, language and linkage, and an obstacle if it has no debug info or is for
/// another machine. The location's file and the comment are left empty.
[[nodiscard]] Function describe_function(const llvm::Function& function);

/// The name without scope, template arguments or parameters: `mean` for any `stats::mean<T>`.
[[nodiscard]] std::string bare_name_of_symbol(const std::string& symbol);

} // namespace metarel::extractor
