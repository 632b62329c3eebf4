#pragma once

#include "export/support/call.h"

#include <csignal>
#include <cstdio>
#include <stdexcept>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mr {

inline Outcome invoke_here(const Subject& subject, const Values& values, Random random,
                           int rounding) {
  Outcome outcome{values, "", false};
  Call call(subject, outcome.values, random);
  std::feclearexcept(FE_ALL_EXCEPT);
  std::fesetround(rounding);
  try {
    subject.call(call);
  } catch (...) {
    outcome.problem = "throws";
  }
  std::fesetround(FE_TONEAREST);
  outcome.out_of_range = std::fetestexcept(FE_OVERFLOW | FE_UNDERFLOW) != 0;
  outcome.misbehaved = !call.finish();
  outcome.problem = outcome.misbehaved ? "writes outside its output" : outcome.problem;
  return outcome;
}

// Makes the call in a child process, which may abort, and which has a second to finish.
inline Outcome invoke_apart(const Subject& subject, const Values& values, Random random,
                            int rounding) {
  Outcome outcome{values, "does not return", false};
  int ends[2];
  std::fflush(nullptr);
  const pid_t child = pipe(ends) == 0 ? fork() : -1;
  if (child < 0) {
    throw std::runtime_error("cannot start a process to call " + subject.name);
  }
  std::FILE* const stream = fdopen(ends[child == 0 ? 1 : 0], child == 0 ? "w" : "r");
  close(ends[child == 0 ? 0 : 1]);
  const auto transfer = [&](void* data, std::size_t bytes) {
    return bytes == 0 || (child == 0 ? std::fwrite(data, bytes, 1, stream)
                                     : std::fread(data, bytes, 1, stream)) == 1;
  };
  if (child == 0) {
    const itimerval limit = {{0, 0}, {1, 0}};
    const rlimit no_core = {0, 0};
    setitimer(ITIMER_VIRTUAL, &limit, nullptr);
    setrlimit(RLIMIT_CORE, &no_core);
    close(STDERR_FILENO);
    outcome = invoke_here(subject, values, random, rounding);
  }
  bool complete =
      (child != 0 || outcome.problem.empty()) && transfer(&outcome.out_of_range, sizeof(bool));
  for (auto& entry : outcome.values) {
    std::size_t shape[2] = {entry.second.size(), entry.second.columns};
    complete = complete && transfer(shape, sizeof shape);
    entry.second.elements.resize(shape[0]);
    entry.second.columns = shape[1];
    complete = complete && transfer(entry.second.elements.data(), shape[0] * sizeof(Number));
  }
  std::fclose(stream);
  if (child == 0) {
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  outcome.misbehaved =
      WIFSIGNALED(status) && WTERMSIG(status) == SIGVTALRM && rounding == FE_TONEAREST;
  outcome.problem = complete ? "" : outcome.misbehaved ? "hangs" : outcome.problem;
  return outcome;
}

Outcome make_call(const Subject& subject, const Values& values, Random random, int rounding) {
  // A loop that ends when a term no longer counts may never end under another rounding.
  const bool apart = subject.may_abort || rounding != FE_TONEAREST;
  return (apart ? invoke_apart : invoke_here)(subject, values, random, rounding);
}

} // namespace mr
