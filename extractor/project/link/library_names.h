#pragma once

#include <string>

namespace metarel::extractor {

/// Whether compilers may replace a call to a function of this name by their own idea of it.
[[nodiscard]] bool is_replaceable_library_name(const std::string& name);

/// Whether this machine's C, maths or C++ library defines the symbol.
[[nodiscard]] bool host_defines(const std::string& symbol);

} // namespace metarel::extractor
