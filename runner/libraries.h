#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace metarel::runner {

/// The files that a linker would take for `-l NAME` and `-L FOLDER`, in order. A name may also be
/// `:file` or a path. The C and C++ runtimes are always there, so `-lm` and its like give nothing.
/// Loads nothing. Throws `UserError` for a library that cannot be found.
[[nodiscard]] std::vector<std::filesystem::path>
find_libraries(std::span<const std::string> names, std::span<const std::filesystem::path> folders);

} // namespace metarel::runner
