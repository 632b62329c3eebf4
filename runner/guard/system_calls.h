#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace metarel::runner {

/// What becomes of a system call that is not allowed.
enum class Refusal : std::uint8_t {
  /// It raises SIGSYS. So do some harmless ones, for a handler to see.
  signal,
  /// It fails. Only opening a file to write raises SIGSYS, and a signal to itself ends the process.
  error,
};

/// A seccomp filter that lets a process compute, read files and write to the descriptors that it
/// has. It is built once, and installed in many processes.
class SystemCallFilter {
public:
  explicit SystemCallFilter(Refusal refusal = Refusal::signal);

  /// Holds for the rest of the process's life. Throws `MachineError`.
  void install() const;
  /// Its BPF instructions.
  [[nodiscard]] const std::string& program() const { return program_; }

private:
  std::string program_;
};

struct SystemCall {
  long number = 0;
  std::array<long long, 6> arguments{};

  /// Makes it in spite of the filter, if it is one that looks at a path or polls, which the filter
  /// traps only so that it is seen. Returns the result or a negated `errno`.
  [[nodiscard]] long make() const;
};

/// Stops the running call with what it tried, or gives the result of a system call that is only
/// watched or pretended.
[[nodiscard]] long answer_refused(const SystemCall& call);

/// The same for metarel's own code between calls, which may read files and do nothing else.
[[nodiscard]] long answer_own(const SystemCall& call);

} // namespace metarel::runner
