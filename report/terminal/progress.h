#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>

namespace metarel::report {

/// Shows how far long work has come, and stays silent for short work. On a terminal it keeps one
/// line up to date and erases it at the end; in a log it adds a line now and then. It starts no
/// thread, so the process may fork, and any thread may call it.
class Progress {
public:
  struct Options {
    /// Standard error.
    int descriptor = 2;
    /// How long work may take before it is shown. A log waits ten times as long for each line.
    std::chrono::milliseconds patience{400};
  };

  /// Reads as "checking 12/70 functions" for the activity "checking" and the unit "functions".
  Progress(std::string activity, std::string unit, Options options);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// The total is zero where it is unknown. `item` names the latest unit.
  void update(std::size_t done, std::size_t total, std::string_view item = {});

private:
  std::string activity_;
  std::string unit_;
  Options options_;
  bool on_terminal_;
  std::mutex mutex_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_showing_;
};

} // namespace metarel::report
