#pragma once

#include "extractor/project/input/options.h"

#include <filesystem>
#include <span>
#include <string>

namespace metarel::driver {

/// How the revision differs from the files on disk, in the repository that holds the first of the
/// places to lie in one, and in its submodules. It writes nothing there. Throws `UserError` with
/// the cause and the remedy.
[[nodiscard]] extractor::EarlierFiles files_at(const std::string& revision,
                                               std::span<const std::filesystem::path> places);

} // namespace metarel::driver
