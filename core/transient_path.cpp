#include "core/transient_path.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <string>
#include <tuple>
#include <utility>

namespace metarel {

TransientPath::TransientPath(std::filesystem::path path) : path_(std::move(path)) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    return;
  }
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
    remove();
    _exit(0);
  }
  if (remover_ > 0) {
    // So it outlives a signal to the program's whole group.
    setpgid(remover_, remover_);
  }
}

TransientPath::~TransientPath() {
  remove();
  if (remover_ > 0) {
    kill(remover_, SIGKILL);
    waitpid(remover_, nullptr, 0);
  }
}

void TransientPath::remove() const {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

} // namespace metarel
