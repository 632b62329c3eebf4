#pragma once

#include "core/function.h"

#include <string>

namespace metarel::config {

[[nodiscard]] bool is_glob(const std::string& pattern);

/// Whether `NAME` or `FILE:NAME`, both globs, stands for the function. A template's name stands for
/// all its instantiations, and a file may be named by any tail of its path.
[[nodiscard]] bool names_function(const std::string& pattern, const Function& function);

} // namespace metarel::config
