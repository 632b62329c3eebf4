#include "runner/libraries.h"

#include "core/descriptor.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "runner/linker_script.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/Twine.h>
#include <llvm/BinaryFormat/Magic.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <sstream>
#include <string_view>
#include <system_error>

namespace metarel::runner {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view runtime_names = "c m dl pthread rt util stdc++ gcc gcc_s";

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

llvm::file_magic magic_of(const fs::path& file) {
  llvm::file_magic magic;
  return llvm::identify_magic(file.string(), magic) ? llvm::file_magic(llvm::file_magic::unknown)
                                                    : magic;
}

bool is_library(const fs::path& file) {
  const llvm::file_magic magic = magic_of(file);
  return magic == llvm::file_magic::archive || magic == llvm::file_magic::elf_shared_object;
}

LinkerScript script_in(const fs::path& file) {
  constexpr std::uintmax_t largest_script = 1U << 20U;
  std::error_code absent;
  const bool may_be_script = fs::file_size(file, absent) <= largest_script && !absent &&
                             magic_of(file) == llvm::file_magic::unknown;
  return may_be_script ? parse_linker_script(read_file(file)) : LinkerScript{};
}

/// Collects the libraries that names stand for, through any linker scripts on the way.
class LibraryFinder {
public:
  explicit LibraryFinder(std::vector<fs::path> path) : path_(std::move(path)) {}

  /// As for `-l NAME`. False if there is no such library.
  bool add_name(const std::string& name) {
    if (is_in_list(name, runtime_names) ||
        (name.find('.') != std::string::npos && add_file(name))) {
      return true;
    }
    return name.starts_with(':') ? add_first(path_, {name.substr(1)})
                                 : add_first(path_, {"lib" + name + ".so", "lib" + name + ".a"});
  }

  [[nodiscard]] const std::vector<fs::path>& found() const { return found_; }

private:
  bool add_first(const std::vector<fs::path>& folders, std::initializer_list<std::string> files) {
    // A script adds to the search path only where it is taken, and the search then ends.
    return std::ranges::any_of(folders, [&](const fs::path& folder) {
      return std::ranges::any_of(files, [&](const auto& file) { return add_file(folder / file); });
    });
  }

  bool add_file(const fs::path& file) {
    if (!is_library(file)) {
      return follow_script(file);
    }
    if (!llvm::is_contained(found_, fs::absolute(file))) {
      found_.push_back(fs::absolute(file));
    }
    return true;
  }

  bool follow_script(const fs::path& file) {
    const LinkerScript script = script_in(file);
    if (script.inputs.empty()) {
      return false;
    }
    const fs::path real = fs::canonical(file);
    if (llvm::is_contained(open_scripts_, real)) {
      throw UserError(fmt::format("the linker script {} leads back to itself. Make it name the "
                                  "library's own file.",
                                  file.string()));
    }
    open_scripts_.push_back(real);
    path_.insert(path_.end(), script.folders.begin(), script.folders.end());
    for (const std::string& input : script.inputs) {
      const bool is_found =
          input.starts_with("-l")
              ? add_name(input.substr(2))
              : add_first({file.parent_path(), ""}, {input}) || add_first(path_, {input});
      if (!is_found) {
        throw UserError(fmt::format("cannot find a shared or static library for {}, which the "
                                    "linker script {} names. Name its folder with -L, or install "
                                    "its development package.",
                                    input, file.string()));
      }
    }
    open_scripts_.pop_back();
    return true;
  }

  std::vector<fs::path> path_;
  std::vector<fs::path> open_scripts_;
  std::vector<fs::path> found_;
};

/// What `ldd` prints. Asked so, the loader maps the libraries and runs none of their code.
std::string loaders_list_for(const fs::path& library) {
  std::string loader = "/lib64/ld-linux-x86-64.so.2";
  std::string trace = "LD_TRACE_LOADED_OBJECTS=1";
  std::vector<char*> environment{trace.data()};
  for (char** variable = environ; *variable != nullptr; ++variable) {
    // LD_WARN would make it relocate them, which calls their resolvers.
    if (!llvm::StringRef(*variable).starts_with("LD_WARN=")) {
      environment.push_back(*variable);
    }
  }
  environment.push_back(nullptr);
  const Descriptor output(memfd_create("metarel", MFD_CLOEXEC));
  std::string path = fs::absolute(library);
  std::array<char*, 3> words{loader.data(), path.data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t process = 0;
  const int error = output.is_open() ? posix_spawn(&process, words[0], &actions, nullptr,
                                                   words.data(), environment.data())
                                     : errno;
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw UserError(fmt::format("cannot start the loader to list what {} needs: {}. Raise the "
                                "limits on processes and open files, or use --no-cache.",
                                path, std::generic_category().message(error)));
  }
  // A library that the loader refuses lists nothing, and is reported when it is loaded.
  while (waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
  }
  std::string list;
  if (lseek(output.get(), 0, SEEK_SET) != 0 || !output.read_all(list)) {
    throw std::system_error(errno, std::generic_category(), "cannot read the loader's list");
  }
  return list;
}

} // namespace

std::vector<fs::path> find_libraries(std::span<const std::string> names,
                                     std::span<const fs::path> folders) {
  LibraryFinder finder(search_path(folders));
  for (const std::string& name : names) {
    if (!finder.add_name(name)) {
      throw UserError(fmt::format("cannot find a shared or static library for -l{}. Name its "
                                  "folder with -L, or install its development package.",
                                  name));
    }
  }
  return finder.found();
}

std::vector<fs::path> with_dependencies(std::span<const fs::path> libraries) {
  std::vector<fs::path> all(libraries.begin(), libraries.end());
  for (const fs::path& library : libraries) {
    if (magic_of(library) != llvm::file_magic::elf_shared_object) {
      continue;
    }
    const std::string list = loaders_list_for(library);
    // A line is `NAME => FILE (ADDRESS)`, `FILE (ADDRESS)` or `NAME => not found`.
    for (const llvm::StringRef line : llvm::split(list, '\n')) {
      const llvm::StringRef place = line.contains(" => ") ? line.split(" => ").second : line.trim();
      const fs::path file = place.rsplit(" (0x").first.str();
      if (is_library(file) && !llvm::is_contained(all, fs::absolute(file))) {
        all.push_back(fs::absolute(file));
      }
    }
  }
  return all;
}

} // namespace metarel::runner
