#pragma once

#include <csignal>
#include <cstdio>
#include <functional>
#include <stdexcept>
#include <string>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace metarel::engine {

struct ChildResult {
  /// Empty unless the work came to its end.
  std::string bytes;
  bool hung = false;
};

/// Does the work in a child process, which may abort, and which has a second to finish.
inline ChildResult in_child(const std::function<std::string()>& work) {
  int ends[2] = {};
  std::fflush(nullptr);
  const pid_t child = pipe(ends) == 0 ? fork() : -1;
  if (child < 0) {
    throw std::runtime_error("cannot start a process");
  }
  close(ends[child == 0 ? 0 : 1]);
  if (child == 0) {
    const itimerval limit = {{0, 0}, {1, 0}};
    const rlimit no_core = {0, 0};
    setitimer(ITIMER_VIRTUAL, &limit, nullptr);
    setrlimit(RLIMIT_CORE, &no_core);
    close(STDERR_FILENO);
    const std::string bytes = work();
    _exit(write(ends[1], bytes.data(), bytes.size()) < 0 ? 1 : 0);
  }
  ChildResult result;
  char piece[4096];
  for (ssize_t count = 0; (count = read(ends[0], piece, sizeof piece)) > 0;) {
    result.bytes.append(piece, static_cast<std::size_t>(count));
  }
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  result.hung = WIFSIGNALED(status) && WTERMSIG(status) == SIGVTALRM;
  return result;
}

} // namespace metarel::engine
