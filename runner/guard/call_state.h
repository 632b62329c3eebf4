#pragma once

#include "core/outcome.h"
#include "runner/guard/address_map.h"
#include "runner/guard/heap.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace metarel::runner {

/// What a step counts as where the user's code sleeps or reads a clock.
constexpr std::int64_t nanoseconds_a_step = 10;

/// The bytes of one buffer that a function may touch.
struct Bounds {
  std::uintptr_t begin = 0;
  std::size_t size = 0;
  /// Separate rows start a power of two apart: `offset & row_mask` is the place within one.
  std::size_t row_mask = 0;
  std::size_t row_size = 0;
};

/// Why a call did not return. It needs no allocation, as signal handlers fill it in.
struct Stop {
  Ending ending = Ending::returned;
  /// For a stray access, what follows "reads" or "writes"; empty if it was near an argument.
  const char* phrase = "";
  /// For a stray access: where it went.
  std::uintptr_t address = 0;
  bool writes = false;
  /// It took a clock to stop it, so it was slow.
  bool by_clock = false;
};

/// All that compiled code, the stand-ins for library functions and the signal handlers share.
struct CallState {
  std::int64_t steps_left = 0;
  std::uint64_t step_budget = 0;
  /// The mutant that is switched on, counting from 1.
  std::uint32_t mutant = 0;
  /// While they are watched, each switch that is passed sets its `flag_of`.
  bool watches_switches = false;
  std::array<bool, 1U << 16U> passed_switches{};
  /// Counts the calls.
  std::uint32_t serial = 0;
  std::uint8_t integer_overflow = 0;
  bool range_error = false;
  volatile bool running = false;
  /// What runs is a global constructor, or the loading of a library.
  bool initialising = false;
  /// `new` takes from metarel's heap, as the C++ library may delete what the function allocates.
  bool shares_heap = false;
  /// A limit that metarel inherited leaves less memory than it allows the user's code.
  bool memory_is_scarce = false;
  /// These two stay set: a call was refused memory by that limit, or read a file or the
  /// environment.
  bool lacked_memory = false;
  bool read_surroundings = false;
  /// The descriptor that the user's code must leave alone.
  int channel = -1;
  Stop stop;
  /// Room for a `Stop::phrase` that is not a constant.
  std::array<char, 240> text{};
  Heap heap;
  /// Guarded memory for the container that is being built, which the next allocation of that size
  /// gets.
  std::span<std::byte> expected;
  std::array<Bounds, address_map::buffer_count> bounds{};
};

/// A process has one, as signal handlers can reach nothing else.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
inline constinit CallState call_state;

} // namespace metarel::runner
