#pragma once

#include "core/value.h"

#include <cstdint>
#include <string>

namespace metarel {

/// How one call ended.
enum class Ending : std::uint8_t {
  returned,
  aborted,       ///< `abort`, a failed assertion or a trap.
  threw,         ///< A C++ exception.
  exited,        ///< It called `exit`.
  crashed,       ///< A fault, a division by zero, or an overflowed stack.
  out_of_bounds, ///< It reached outside the buffer of one of its arguments.
  timed_out,     ///< It ran out of steps or time, or it blocked.
  denied,        ///< It tried to change a file, use the network or start a process.
  unresolved,    ///< It reached a symbol that nothing defines.
};

struct Outcome {
  Ending ending = Ending::returned;
  /// After a return: what each written variable holds. The other entries mean nothing.
  Values values;
  /// Otherwise: a phrase with the cause, such as "reads past the end of x", or the symbol.
  std::string detail;
  /// For a call that went out of bounds: the name of the argument that it left, if it is known.
  std::string buffer;
  /// Loop iterations and calls made. The same for the same input.
  std::uint64_t steps = 0;
  /// A signed operation, an unsigned product or a narrowing conversion lost part of its result.
  bool integer_overflow = false;
  /// A floating-point operation overflowed or underflowed.
  bool range_error = false;
  /// It timed out by the clock rather than by its steps.
  bool by_clock = false;

  [[nodiscard]] bool returned() const { return ending == Ending::returned; }
};

enum class Rounding : std::uint8_t { nearest, upward, downward, toward_zero };

struct CallOptions {
  /// Loop iterations and calls, beyond which the call has timed out.
  std::uint64_t step_budget = 1'000'000;
  Rounding rounding = Rounding::nearest;
};

/// A function as the engine sees it. A call always comes back, whatever the function does.
class Invocable {
public:
  Invocable() = default;
  Invocable(const Invocable&) = delete;
  Invocable& operator=(const Invocable&) = delete;
  virtual ~Invocable() = default;

  /// `arguments` holds a value for every variable, outputs too: an output's value gives its buffer
  /// a size and a first content. Buffers take their sizes from the values, never from the extents.
  /// `outcome` is overwritten, and its storage is reused, as this is the hot path.
  virtual void call(const Values& arguments, const CallOptions& options, Outcome& outcome) = 0;
};

} // namespace metarel
