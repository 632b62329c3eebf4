#include "runner/libraries.h"

#include "core/error.h"

#include <fmt/format.h>
#include <llvm/ADT/Twine.h>
#include <llvm/BinaryFormat/Magic.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <sstream>
#include <string_view>

namespace metarel::runner {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::array runtime_names{"c"sv,    "m"sv,      "dl"sv,  "pthread"sv, "rt"sv,
                                   "util"sv, "stdc++"sv, "gcc"sv, "gcc_s"sv};

std::vector<fs::path> search_path(std::span<const fs::path> folders) {
  std::vector<fs::path> path(folders.begin(), folders.end());
  const char* const stated = std::getenv("LIBRARY_PATH");
  std::istringstream list(stated == nullptr ? "" : stated);
  for (std::string folder; std::getline(list, folder, ':');) {
    path.emplace_back(folder);
  }
  path.insert(path.end(), {"/usr/local/lib", "/usr/local/lib64", "/usr/lib/x86_64-linux-gnu",
                           "/usr/lib64", "/usr/lib"});
  std::error_code absent;
  std::vector<fs::path> compilers(fs::directory_iterator("/usr/lib/gcc/x86_64-linux-gnu", absent),
                                  {});
  std::ranges::sort(compilers);
  path.insert(path.end(), compilers.rbegin(), compilers.rend());
  return path;
}

/// False for a linker script that goes by a library's name.
bool is_library(const fs::path& file) {
  llvm::file_magic magic;
  return !llvm::identify_magic(file.string(), magic) &&
         (magic == llvm::file_magic::archive || magic == llvm::file_magic::elf_shared_object);
}

std::optional<fs::path> find_library(const std::string& name, std::span<const fs::path> path) {
  if (name.find('.') != std::string::npos && is_library(name)) {
    return name;
  }
  const std::vector<std::string> files =
      name.starts_with(':') ? std::vector{name.substr(1)}
                            : std::vector{"lib" + name + ".so", "lib" + name + ".a"};
  for (const fs::path& folder : path) {
    for (const std::string& file : files) {
      if (is_library(folder / file)) {
        return folder / file;
      }
    }
  }
  return std::nullopt;
}

} // namespace

std::vector<fs::path> find_libraries(std::span<const std::string> names,
                                     std::span<const fs::path> folders) {
  std::vector<fs::path> found;
  for (const std::string& name : names) {
    if (std::ranges::find(runtime_names, name) != runtime_names.end()) {
      continue;
    }
    const std::optional<fs::path> file = find_library(name, search_path(folders));
    if (!file) {
      throw UserError(fmt::format("cannot find a shared or static library for -l{}. Name its "
                                  "folder with -L, or install its development package.",
                                  name));
    }
    if (std::ranges::find(found, fs::absolute(*file)) == found.end()) {
      found.push_back(fs::absolute(*file));
    }
  }
  return found;
}

} // namespace metarel::runner
