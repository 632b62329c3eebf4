#include "extractor/project/input/inputs.h"

#include "core/paths.h"
#include "core/source_text.h"
#include "core/text.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/BinaryFormat/Magic.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <tuple>

namespace metarel::extractor {
namespace {

namespace fs = std::filesystem;

constexpr const char* known_inputs =
    "C or C++ sources, headers, LLVM IR (.ll, .bc) or objects with embedded bitcode";

std::string similar_file_hint(const fs::path& missing) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(missing.has_parent_path() ? missing.parent_path() : ".", error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  std::ranges::sort(names);
  return suggestion(missing.filename().string(), names);
}

void add_file(const fs::path& path, FileKind kind, bool is_named, Inputs& inputs) {
  std::error_code error;
  if (access(path.c_str(), R_OK) != 0) {
    inputs.errors.push_back({path, fmt::format("cannot read it: {}. Check its permissions.",
                                               std::generic_category().message(errno))});
  } else if (kind != FileKind::ir &&
             fs::file_size(path, error) > (std::uintmax_t{most_source_mebibytes} << 20U)) {
    inputs.errors.push_back(
        {path, fmt::format("it is larger than the limit of {} MiB for a source file. Split it.",
                           most_source_mebibytes)});
  } else {
    inputs.files.push_back({path, real_path_of(path), kind, is_named});
  }
}

bool is_passed_over(const fs::path& folder) {
  std::error_code ignored;
  return is_passed_over_by_name(folder.filename().native()) ||
         fs::exists(folder / "CMakeCache.txt", ignored) ||
         fs::exists(folder / "meson-private", ignored) ||
         fs::exists(folder / "labels.csv", ignored);
}

void add_files_below(const fs::path& folder, Inputs& inputs) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::error_code ignored;
    const fs::path name = entry->path().filename();
    const fs::path path = folder == "." || folder == "./" ? name : entry->path();
    if (entry->is_directory(ignored)) {
      if (!entry->is_symlink(ignored) && !is_passed_over(path)) {
        add_files_below(path, inputs);
      }
    } else if (const auto kind = kind_by_extension(path); kind && entry->is_regular_file(ignored) &&
                                                          !name.string().starts_with('.') &&
                                                          !holds_exported_tests(path)) {
      add_file(path, *kind, false, inputs);
    }
  }
  if (error) {
    inputs.errors.push_back(
        {folder,
         fmt::format("cannot list the folder: {}. Check its permissions.", error.message())});
  }
}

void add_folder(const fs::path& folder, Inputs& inputs) {
  const std::size_t before = inputs.files.size() + inputs.errors.size();
  inputs.folders.push_back(real_path_of(folder));
  add_files_below(folder, inputs);
  if (inputs.files.size() + inputs.errors.size() == before) {
    inputs.empty_folders.push_back(folder);
  }
}

std::optional<FileKind> kind_of_named(const fs::path& path, std::optional<FileKind> fallback) {
  llvm::file_magic magic = llvm::file_magic::unknown;
  if (!llvm::identify_magic(path.string(), magic) &&
      (magic == llvm::file_magic::bitcode || magic == llvm::file_magic::elf_relocatable)) {
    return FileKind::ir;
  }
  const std::optional<FileKind> kind = kind_by_extension(path);
  return kind ? kind : fallback;
}

void add_named(const fs::path& path, std::optional<FileKind> fallback, Inputs& inputs) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) {
    inputs.errors.push_back({path, fmt::format("cannot read it: {}. Check the path.{}",
                                               error.message(), similar_file_hint(path))});
  } else if (fs::is_directory(status)) {
    add_folder(path, inputs);
  } else if (!fs::is_regular_file(status)) {
    inputs.errors.push_back(
        {path, "it is a device or a pipe. Save the code in a file, and name that."});
  } else if (const std::optional<FileKind> kind = kind_of_named(path, fallback)) {
    add_file(path, *kind, true, inputs);
  } else {
    inputs.errors.push_back(
        {path, fmt::format("it is of an unknown kind. Name {}. For source with another extension, "
                           "add `-- -x c` or `-- -x c++`.",
                           known_inputs)});
  }
}

} // namespace

std::optional<FileKind> kind_by_extension(const fs::path& file) {
  return llvm::StringSwitch<std::optional<FileKind>>(file.extension().native())
      .Cases(".c", ".i", FileKind::c_source)
      .Cases(".cc", ".cp", ".cpp", ".cxx", ".c++", ".C", ".CPP", ".ii", FileKind::cpp_source)
      .Case(".h", FileKind::header)
      .Cases(".hh", ".hpp", ".hxx", ".h++", ".H", FileKind::cpp_header)
      .Cases(".ll", ".bc", ".o", ".obj", FileKind::ir)
      .Default(std::nullopt);
}

bool holds_exported_tests(const fs::path& file) {
  std::string start(80, ' ');
  std::ifstream(file).read(start.data(), std::ssize(start));
  return start.starts_with("//") && start.find("`metarel export`") != std::string::npos;
}

bool is_passed_over_by_name(std::string_view name) {
  return name.starts_with('.') || name == "CMakeFiles" || name == "meson-private";
}

Inputs find_inputs(std::span<const fs::path> named, std::optional<FileKind> fallback) {
  Inputs inputs;
  for (const fs::path& path : named) {
    add_named(path, fallback, inputs);
  }
  std::ranges::sort(inputs.files, [](const InputFile& left, const InputFile& right) {
    return std::tie(left.real, right.is_named, left.shown) <
           std::tie(right.real, left.is_named, right.shown);
  });
  const auto repeats = std::ranges::unique(inputs.files, {}, &InputFile::real);
  inputs.files.erase(repeats.begin(), repeats.end());
  return inputs;
}

} // namespace metarel::extractor
