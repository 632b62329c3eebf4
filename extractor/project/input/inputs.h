#pragma once

#include "core/error.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::extractor {

enum class FileKind : std::uint8_t {
  c_source,
  cpp_source,
  /// `.h`, which may be of either language.
  header,
  cpp_header,
  /// Text, bitcode, or an object that may hold bitcode.
  ir,
};

[[nodiscard]] std::optional<FileKind> kind_by_extension(const std::filesystem::path& file);
[[nodiscard]] constexpr bool is_header(FileKind kind) {
  return kind == FileKind::header || kind == FileKind::cpp_header;
}

struct InputFile {
  /// As the user named it or its folder.
  std::string shown;
  std::filesystem::path real;
  FileKind kind = FileKind::c_source;
  /// False for a file that was found in a folder.
  bool is_named = true;
};

struct Inputs {
  /// Each once, ordered by real path.
  std::vector<InputFile> files;
  /// The real paths of the named folders.
  std::vector<std::filesystem::path> folders;
  /// Those that hold no input, as they were named.
  std::vector<std::string> empty_folders;
  std::vector<InputError> errors;
};

/// Whether a search passes over a folder of this name, whatever it holds.
[[nodiscard]] bool is_passed_over_by_name(std::string_view name);

/// Searches folders, but not hidden ones, links to others, corpora or a build system's own.
/// A named file of unknown extension is taken as `fallback`, if there is one.
[[nodiscard]] Inputs find_inputs(std::span<const std::filesystem::path> named,
                                 std::optional<FileKind> fallback);

/// Whether `metarel export` wrote the file. A folder's inputs leave such files out.
[[nodiscard]] bool holds_exported_tests(const std::filesystem::path& file);

} // namespace metarel::extractor
