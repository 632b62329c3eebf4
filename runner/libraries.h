#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace metarel::runner {

/// The files that a linker would take for `-l NAME` and `-L FOLDER`, in order. A name may also be
/// `:file` or a path. The C and C++ runtimes are always there, so `-lm` and its like give nothing.
/// A linker script gives the libraries that it names. Loads nothing. Throws `UserError` for a
/// library that cannot be found.
[[nodiscard]] std::vector<std::filesystem::path>
find_libraries(std::span<const std::string> names, std::span<const std::filesystem::path> folders);

/// The libraries, and then every shared library that the loader would load with them, directly or
/// not. Runs none of their code. Throws `UserError` if the loader cannot be started.
[[nodiscard]] std::vector<std::filesystem::path>
with_dependencies(std::span<const std::filesystem::path> libraries);

} // namespace metarel::runner
