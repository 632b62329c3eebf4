#pragma once

#include "analysis/bench/examination.h"
#include "core/recording.h"
#include "driver/session/session.h"
#include "monitor/run/run.h"

#include <list>

namespace metarel::driver {

/// The real calls that a run takes as sources: those of a monitored program, or those in files.
class RealCalls {
public:
  struct Entry {
    Recording recording;
    /// For each input: the process of its snapshot, or zero. It may be shorter.
    std::vector<pid_t> snapshots;
    /// Why it has no input, although it was called.
    std::optional<Obstacle> obstacle;

    [[nodiscard]] bool is_of(const Function& function) const;
  };

  /// One function's, ready for its examination. Make it before a sandbox.
  struct Opened {
    std::vector<analysis::RealCall> calls;
    std::list<monitor::SnapshotFunction> snapshots;
    /// Those that the sandbox has to leave open.
    std::vector<int> descriptors;
  };

  /// Reads the request's files. Throws `UserError`.
  explicit RealCalls(const Request& request);
  /// Builds and runs the project's program. Throws `UserError`.
  RealCalls(const Session& session, const extractor::Project& project);

  [[nodiscard]] Opened open(const Function& function) const;
  /// Zero if it has none.
  [[nodiscard]] Hash hash_for(const Function& function) const;
  [[nodiscard]] Hash hash() const;
  /// Why a monitored function has no real call. Nothing if it has one.
  [[nodiscard]] std::optional<Obstacle> obstacle_for(const Function& function) const;

  /// Whether the function has real calls, and was checked at none of them.
  [[nodiscard]] bool went_unused(const FunctionResult& result) const;
  /// Whole sentences on those calls, given their functions' names, and on calls of none of the
  /// functions.
  [[nodiscard]] std::vector<std::string> notes(const std::vector<std::string>& unused,
                                               std::span<const Function> functions) const;
  /// How the monitored program failed, if it did.
  [[nodiscard]] const std::vector<InputError>& errors() const { return errors_; }

private:
  void save(const Session& session) const;

  std::vector<Entry> entries_;
  std::list<monitor::Snapshot> snapshots_;
  std::vector<InputError> errors_;
};

} // namespace metarel::driver
