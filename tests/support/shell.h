#pragma once

#include <filesystem>
#include <string>

namespace metarel::testing {

struct ShellResult {
  /// 128 + N for a command that signal N ended.
  int exit_code = 0;
  std::string output;
  std::string errors;
};

/// Runs a bash script in a folder, with an empty standard input.
ShellResult run_shell(const std::string& script, const std::filesystem::path& folder = ".");

/// The text as one word of a shell command.
[[nodiscard]] std::string shell_word(const std::string& text);

} // namespace metarel::testing
