#pragma once

#include "runner/compile/compiler.h"

#include <span>
#include <string>

namespace metarel::runner {

/// Where a shared library of the user's, or else the C and C++ runtime, has a symbol. Null if none
/// does. What metarel itself links, such as LLVM or zlib, is never found.
[[nodiscard]] void* find_loaded_symbol(const std::string& symbol,
                                       std::span<const Library> libraries);

} // namespace metarel::runner
