#pragma once

#include "core/function.h"
#include "extractor/project/input/flags.h"

#include <filesystem>
#include <vector>

namespace metarel::extractor {

/// How the user's build compiles one file.
struct CompileCommand {
  /// A real path.
  std::filesystem::path file;
  std::filesystem::path directory;
  /// Only the meaningful ones. A cross compiler's name has become a `--target`.
  Flags flags;
  Language language = Language::c;
  Flags tuning;
};

/// The C and C++ entries of `compile_commands.json`, ordered by file. A file is there once for each
/// way of compiling it, and each source of a unity file has that file's way. `place` is the
/// database or its folder. Throws `UserError`.
[[nodiscard]] std::vector<CompileCommand>
read_compilation_database(const std::filesystem::path& place);

} // namespace metarel::extractor
