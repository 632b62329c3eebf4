#pragma once

#include <sys/types.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <string_view>
#include <vector>

namespace metarel::monitor {

/// The most numbers that a recorded call may be given.
constexpr std::size_t most_recorded_numbers = 4'000'000;

/// What became of a sampled call.
enum class Take : std::uint8_t {
  unfinished,
  recorded,
  /// An input is empty, or does not lie where the signature says.
  unfit,
  too_large,
  /// Recording had taken its share of the program's time.
  held_back,
};

/// Memory that metarel shares with the program. Any thread may append to it, with no lock and no
/// system call, and it outlasts a crash. It starts as zeros.
struct Log {
  struct Record {
    std::uint64_t size = 0;
    std::uint64_t site = 0;
    /// A copy of the program as it was at the call, or zero.
    pid_t snapshot = 0;
    Take take = Take::unfinished;

    /// A recorded call's `Values`.
    [[nodiscard]] std::string_view bytes() const {
      return {reinterpret_cast<const char*>(this + 1), size};
    }
  };

  /// False if it is full.
  bool append(Record record, std::string_view bytes);
  [[nodiscard]] std::vector<const Record*> records() const;

  pid_t owner;
  std::uint64_t rate;
  /// The seccomp filter for calls in snapshots.
  std::uint64_t filter_size;
  alignas(8) std::array<char, 1U << 14U> filter;

  std::atomic<std::uint64_t> end;
  alignas(Record) std::array<char, 1U << 29U> content;
};

} // namespace metarel::monitor
