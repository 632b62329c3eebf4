#pragma once

#include <filesystem>
#include <vector>

namespace metarel::extractor {

/// The real paths of the sources that a unity build joins in this file, which the compiler reads
/// in `directory`. Nothing for a file that has code or macros of its own.
[[nodiscard]] std::vector<std::filesystem::path>
sources_joined_in(const std::filesystem::path& file, const std::filesystem::path& directory);

} // namespace metarel::extractor
