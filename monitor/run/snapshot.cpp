#include "monitor/run/snapshot.h"

#include "monitor/exchange/messages.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>

#include <chrono>
#include <csignal>

namespace metarel::monitor {
namespace {

Descriptor open_pipe_of(pid_t process, int descriptor, int access) {
  return Descriptor(
      open(fmt::format("/proc/{}/fd/{}", process, descriptor).c_str(), access | O_CLOEXEC));
}

} // namespace

Snapshot::Snapshot(pid_t process) {
  if (int status = 0; waitpid(process, &status, WUNTRACED) == process && WIFSTOPPED(status)) {
    process_ = process;
    kill(process, SIGCONT);
  }
}

Snapshot::~Snapshot() {
  if (process_ != 0) {
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }
}

SnapshotFunction::SnapshotFunction(pid_t snapshot, const Signature& signature,
                                   std::size_t most_numbers)
    : signature_(signature), most_numbers_(most_numbers),
      // A pipe that this process can read too never raises SIGPIPE.
      orders_(open_pipe_of(snapshot, orders_descriptor, O_RDWR)),
      outcomes_(open_pipe_of(snapshot, outcomes_descriptor, O_RDONLY)) {}

void SnapshotFunction::call(const Values& arguments, const CallOptions& options, Outcome& outcome) {
  // No steps are counted there. A call is charged for its fork, or else for its time.
  constexpr std::int64_t steps_for_a_fork = 50'000;
  constexpr std::chrono::nanoseconds time_for_a_step(40);
  std::size_t numbers = 0;
  for (VariableId id = 0; id < arguments.size(); ++id) {
    const Variable& variable = signature_.variables[id];
    numbers += variable.is_read() && !variable.implicit ? arguments[id].elements.size() : 0;
  }
  if (numbers > most_numbers_) {
    outcome = {.ending = Ending::aborted, .detail = "is given more than the real call was"};
    return;
  }
  const auto start = std::chrono::steady_clock::now();
  const std::optional<std::string> answer = send_message(orders_, packed(Order{arguments, options}))
                                                ? receive_message(outcomes_)
                                                : std::nullopt;
  outcome = answer ? unpacked<Outcome>(*answer)
                   : Outcome{.ending = Ending::exited, .detail = "has lost the program's state"};
  outcome.steps = static_cast<std::uint64_t>(
      std::max(steps_for_a_fork, (std::chrono::steady_clock::now() - start) / time_for_a_step));
}

} // namespace metarel::monitor
