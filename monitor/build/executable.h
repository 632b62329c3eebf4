#pragma once

#include "extractor/project/link/compiled_file.h"
#include "monitor/build/watch.h"

#include <filesystem>
#include <span>

namespace metarel::monitor {

struct BuildOrder {
  std::span<const extractor::CompiledFile> files;
  /// Each is the site of its number. With none, the program is built as it is.
  std::span<const Watch> watches;
  std::span<const std::filesystem::path> libraries;
  /// Where the program will find its `Log`.
  std::string log_path;
  /// An empty one, which must outlast the run.
  std::filesystem::path folder;
  unsigned jobs = 1;
};

/// Builds the user's program, and returns where it is. Throws `UserError`.
[[nodiscard]] std::filesystem::path build_executable(const BuildOrder& order);

} // namespace metarel::monitor
