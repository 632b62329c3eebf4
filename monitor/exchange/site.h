#pragma once

#include "engine/call/call.h"

#include <array>
#include <cstdint>

// What the code that is added to a program shares with the runtime.
namespace metarel::monitor {

/// Sizes fall into classes, four to an octave: the top bits of `size - 1` as a `float`.
constexpr unsigned size_class_shift = 21;
constexpr std::size_t size_classes = 640;

/// Among a call's branches: it has been recorded already.
constexpr std::uint64_t recorded_bit = std::uint64_t{1} << 63U;

/// One watched function.
struct Site {
  /// Its `Tap`, as bytes.
  const char* tap = nullptr;
  std::uint64_t tap_size = 0;
  std::uint64_t number = 0;
  engine::Entry entry = nullptr;
  /// Null unless its results may depend on the program's state.
  engine::Code code = nullptr;

  /// The branches and the classes of sizes that recorded calls had.
  std::uint64_t branches = 0;
  std::array<std::uint8_t, size_classes> sizes{};

  std::uint64_t sightings = 0;
  std::uint64_t next_routine = 0;
  std::uint64_t recordings = 0;
  std::uint64_t snapshots = 0;
};

extern "C" {

/// Where the `Log` is.
extern const char metarel_log_path[];

/// How many executions a gate is to skip. `passed` is the gate's own count of them.
std::uint64_t metarel_gap(std::uint64_t* passed);

/// Tells of a call, given the objects of its parameters: as it starts, or with its `branches` as it
/// ends. Returns `recorded_bit` or zero.
std::uint64_t metarel_sight(Site* site, void* const* objects, std::uint64_t size_class,
                            std::uint64_t branches);
}

} // namespace metarel::monitor
