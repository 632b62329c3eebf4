#include "cli/storage/temporary_folder.h"

#include "core/error.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace metarel::cli {

TemporaryFolder::TemporaryFolder() {
  std::string name = std::filesystem::temp_directory_path() / "metarel-XXXXXX";
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0 || mkdtemp(name.data()) == nullptr) {
    throw UserError(fmt::format("cannot make {}: {}. Set TMPDIR to a folder that you can write to.",
                                name, std::generic_category().message(errno)));
  }
  path_ = name;
  const Descriptor watched(ends[0]);
  lifeline_ = Descriptor(ends[1]);
  remover_ = fork();
  if (remover_ == 0) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, nullptr);
    lifeline_.close();
    std::string nothing;
    std::ignore = watched.read_all(nothing);
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
    _exit(0);
  }
  if (remover_ > 0) {
    // So it outlives a signal to the program's whole group.
    setpgid(remover_, remover_);
  }
}

TemporaryFolder::~TemporaryFolder() {
  lifeline_.close();
  if (remover_ > 0) {
    waitpid(remover_, nullptr, 0);
  }
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

} // namespace metarel::cli
