#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::runner {

/// What a GNU ld script that stands in for a library, as Debian's `libncurses.so` does, links.
struct LinkerScript {
  /// From `INPUT`, `GROUP`, `AS_NEEDED` and `INCLUDE`, in order. Each is a file, or `-lNAME`.
  std::vector<std::string> inputs;
  /// From `SEARCH_DIR`.
  std::vector<std::filesystem::path> folders;
};

/// Passes over all other commands, so text that is no script has no inputs.
[[nodiscard]] LinkerScript parse_linker_script(std::string_view text);

} // namespace metarel::runner
