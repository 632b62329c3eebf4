#pragma once

#include "extractor/project/input/options.h"
#include "extractor/project/link/compiled_file.h"

#include <string>
#include <vector>

namespace metarel::extractor {

struct LoadedProject {
  /// In a fixed order. Each of the user's functions is listed in exactly one.
  std::vector<CompiledFile> files;
  std::vector<InputError> errors;
  std::vector<std::string> notes;
  Hash fingerprint = 0;
};

/// Compiles all that the options name. Throws `UserError` when nothing can be done.
[[nodiscard]] LoadedProject load_project(const ProjectOptions& options);

} // namespace metarel::extractor
