#pragma once

#include "extractor/project/compile/compiler_call.h"

#include <string>

namespace metarel::extractor {

/// Whether g++ and clang++ would both take the text, with the flags of that call.
[[nodiscard]] bool compiles_as_cpp(const std::string& text, const CompilerCall& like);

} // namespace metarel::extractor
