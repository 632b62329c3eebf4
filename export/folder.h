#pragma once

#include "export/export.h"

#include <filesystem>
#include <string>
#include <vector>

namespace metarel {

struct ExportedFolder {
  /// The counts and notes of all files. It has no text.
  ExportedTests all;
  /// Those whose tests have changed, and which stay as they are since the user has edited them.
  std::vector<std::filesystem::path> kept;
};

/// Writes a file of tests for each source into the folder `options.destination`, with the header
/// and the CMake fragment that they share. It replaces only what it wrote itself. Throws
/// `UserError`.
[[nodiscard]] ExportedFolder export_folder(const RunResult& run, const ExportOptions& options);

} // namespace metarel
