#pragma once

#include "core/descriptor.h"

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace metarel::runner {

/// A job's way back to the process that started it. Nothing else writes to it.
class Channel {
public:
  explicit Channel(const Descriptor& pipe) : pipe_(pipe) {}

  /// The message arrives whole or not at all, even if the job dies afterwards.
  void send(std::string_view message) const;
  [[nodiscard]] int descriptor() const { return pipe_.get(); }

private:
  const Descriptor& pipe_;
};

/// Backstops for one job, beyond which it is killed. Zero means none.
struct JobLimits {
  /// Of the job's own process, without the jobs that it starts.
  std::chrono::seconds processor_time{0};
  std::chrono::seconds wall_time{0};
};

enum class JobEnding : std::uint8_t {
  finished,
  refused, ///< It threw a `UserError`.
  starved, ///< It threw a `MachineError`, or ran out of memory.
  threw,   ///< It threw anything else.
  died,
  timed_out,
};

struct JobExit {
  JobEnding ending = JobEnding::finished;
  /// The exception's message, or a phrase such as "was ended by a signal (Segmentation fault)".
  std::string detail;

  /// Why a job did not finish, and what to do about it, as sentences that start in lower case.
  [[nodiscard]] std::string failure() const;
};

struct Jobs {
  /// They are started in order, from 0.
  std::size_t count = 0;
  JobLimits limits;
  /// Runs in a new process, which ends without running destructors or flushing streams.
  std::function<void(std::size_t job, const Channel&)> work;
  /// These two run in the calling process, within half a second: one job's messages in order, and
  /// then its exit. Later jobs may have started by then. Either may be empty.
  std::function<void(std::size_t job, std::string message)> on_message;
  std::function<void(std::size_t job, const JobExit&)> on_exit;
};

/// Runs jobs in forked processes. A job may call `run` on the same pool, to any depth, and at most
/// `width` jobs work at once over all levels. Jobs die with the process that started them, however
/// it ends. The calling process must have no other thread.
class ProcessPool {
public:
  explicit ProcessPool(unsigned width);

  /// Returns when every job has ended. If a callback throws, the jobs are killed first. Throws
  /// `MachineError` if not even one job can be started.
  void run(const Jobs& jobs) const;

private:
  /// Counts the jobs that may start besides the first of each `run`.
  Descriptor tokens_;
};

} // namespace metarel::runner
