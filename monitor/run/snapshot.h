#pragma once

#include "core/callable.h"
#include "core/descriptor.h"

#include <sys/types.h>

#include <array>

namespace metarel::monitor {

/// Owns a copy of the program as it was at a real call: a child of this process.
class Snapshot {
public:
  /// Waits until it is ready.
  explicit Snapshot(pid_t process);
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  ~Snapshot();

  /// Zero if it has ended.
  [[nodiscard]] pid_t process() const { return process_; }

private:
  pid_t process_ = 0;
};

/// The function in a snapshot. Each call starts from the same state.
class SnapshotFunction final : public Callable {
public:
  /// The program's own buffers may fit the real call exactly, so no call may have more numbers.
  SnapshotFunction(pid_t snapshot, const Signature& signature, std::size_t most_numbers);

  void call(const Values& arguments, const CallOptions& options, Outcome& outcome) override;

  /// A sandbox has to leave them open.
  [[nodiscard]] std::array<int, 2> descriptors() const { return {orders_.get(), outcomes_.get()}; }

private:
  const Signature& signature_;
  std::size_t most_numbers_;
  Descriptor orders_;
  Descriptor outcomes_;
};

} // namespace metarel::monitor
