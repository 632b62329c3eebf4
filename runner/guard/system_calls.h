#pragma once

#include <array>
#include <string>

namespace metarel::runner {

/// A seccomp filter that lets a process compute, read files and write to the descriptors that it
/// has. Any other system call raises SIGSYS. It is built once, and installed in many processes.
class SystemCallFilter {
public:
  SystemCallFilter();

  /// Holds for the rest of the process's life. Throws `UserError`.
  void install() const;

private:
  std::string program_;
};

struct SystemCall {
  long number = 0;
  std::array<long long, 3> arguments{};
};

/// Stops the running call with what it tried, or gives the result of a system call that is only
/// pretended.
[[nodiscard]] long answer_refused(const SystemCall& call);

} // namespace metarel::runner
