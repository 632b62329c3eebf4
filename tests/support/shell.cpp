#include "tests/support/shell.h"

#include "core/files.h"
#include "tests/support/scratch_folder.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>

namespace metarel::testing {

ShellResult run_shell(const std::string& script, const std::filesystem::path& folder) {
  ScratchFolder scratch;
  const std::string command =
      fmt::format("cd {0} && bash {1} </dev/null >{2}/output 2>{2}/errors", shell_word(folder),
                  shell_word(scratch.write("script", script)), shell_word(scratch.path()));
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          read_file(scratch.path() / "output"), read_file(scratch.path() / "errors")};
}

std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char letter : text) {
    word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  }
  return word + "'";
}

} // namespace metarel::testing
