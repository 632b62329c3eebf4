#pragma once

#include "core/recording.h"
#include "monitor/build/executable.h"
#include "monitor/exchange/log.h"
#include "monitor/run/snapshot.h"

#include <list>
#include <set>

namespace metarel::monitor {

struct RunOrder {
  /// The run sets its log and its folder.
  BuildOrder build;
  std::vector<std::string> arguments;
  /// In the long run, one execution in this many is sampled.
  std::uint64_t rate = 1;
  /// The program's standard output is to go to standard error.
  bool diverts_output = false;
};

/// What a run showed of one watched function.
struct Sighted {
  std::vector<RecordedInput> inputs;
  /// For each of those: the process of its snapshot, or zero.
  std::vector<pid_t> snapshots;
  /// What became of the sampled calls.
  std::set<Take> takes;
};

struct Run {
  /// The name of its executable.
  std::string program;
  /// Empty unless it failed: a phrase such as "exited with code 3".
  std::string failure;
  /// One for each watch.
  std::vector<Sighted> sighted;
  std::list<Snapshot> snapshots;
};

/// Builds the program and runs it, with this process's streams, folder and environment. Throws
/// `UserError` and `MachineError`.
[[nodiscard]] Run run_program(RunOrder order);

} // namespace metarel::monitor
