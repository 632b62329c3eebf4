#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace metarel::report {

/// GitHub's `primaryLocationLineHash` for each line of a source, from the first on. Its upload
/// action computes them too, and warns of any that differs.
[[nodiscard]] std::vector<std::string> line_hashes_of(std::string_view text);

} // namespace metarel::report
