#pragma once

#include "core/callable.h"
#include "core/function.h"
#include "runner/process_pool.h"
#include "runner/program.h"

#include <memory>

namespace metarel::runner {

/// Confines the calling process for the rest of its life, so make it only inside a job, and once.
/// From then on the process can read files and send on `channel`. It cannot print, write files or
/// start processes, and its other descriptors are closed, unless they are `kept`.
///
///     pool.run({.count = functions.size(), .work = [&](std::size_t job, const Channel& channel) {
///       Sandbox sandbox(program, channel);
///       Callable& callable = sandbox.open(functions[job]);
///       ...
///       channel.send(bytes);
///     }});
class Sandbox {
public:
  /// Throws `MachineError` if the system does not let a process confine itself.
  Sandbox(const Program& program, const Channel& channel, std::vector<int> kept = {});
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  /// A function of the program's unit, with its signature. Runs the global constructors that it may
  /// need. The result lives as long as the sandbox, and several may be open at once. Throws
  /// `UserError`, with the cause and the remedy, if the function cannot be compiled or linked.
  [[nodiscard]] Callable& open(const Function& function);
  /// The same for a function of another program, which has the same libraries.
  [[nodiscard]] Callable& open(const Program& program, const Function& function);

  /// Compiles the function anew with every mutant, the repairs too. Null if that fails.
  [[nodiscard]] Callable* open_with_repairs(const Function& function);

  /// Whether a limit on memory that metarel inherited has made an allocation fail.
  [[nodiscard]] bool lacked_memory() const;
  /// Whether the user's code has read a file or the environment.
  [[nodiscard]] bool read_surroundings() const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace metarel::runner
