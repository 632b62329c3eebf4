#pragma once

#include <filesystem>
#include <string>

namespace metarel {

/// The one name of a file, however it was reached. The file need not exist.
[[nodiscard]] std::filesystem::path real_path_of(const std::filesystem::path& path);

/// Both are real paths. A path lies within itself.
[[nodiscard]] bool lies_within(const std::filesystem::path& path,
                               const std::filesystem::path& folder);

/// How many steps through the tree of folders lead from one real path to another.
[[nodiscard]] std::size_t steps_between(const std::filesystem::path& from,
                                        const std::filesystem::path& to);

/// A real path, relative to the working directory where it lies below that.
[[nodiscard]] std::string shown_path_of(const std::filesystem::path& path);

} // namespace metarel
