#pragma once

#include "core/function.h"
#include "core/mutant.h"
#include "core/outcome.h"
#include "core/value.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace metarel {

enum class Rounding : std::uint8_t { nearest, upward, downward, toward_zero };

struct CallOptions {
  /// Loop iterations and calls, beyond which the call has timed out.
  std::uint64_t step_budget = 1'000'000;
  Rounding rounding = Rounding::nearest;
};

/// A function as relations see it. A call always comes back, whatever the function does.
class Callable {
public:
  Callable() = default;
  Callable(const Callable&) = delete;
  Callable(Callable&&) = delete;
  Callable& operator=(const Callable&) = delete;
  Callable& operator=(Callable&&) = delete;
  virtual ~Callable() = default;

  /// `arguments` holds a value for every variable, outputs too: an output's value gives its buffer
  /// a size and a first content. Buffers take their sizes from the values, never from the extents.
  /// `outcome` is overwritten, and its storage is reused, as this is the hot path.
  virtual void call(const Values& arguments, const CallOptions& options, Outcome& outcome) = 0;

  /// The whole buffer in which a call with these arguments finds the variable, gaps included. Empty
  /// if it has no single buffer.
  [[nodiscard]] virtual std::vector<Number> memory_of(const Values& /*arguments*/,
                                                      VariableId /*variable*/) {
    return {};
  }

  /// The changes that can be switched on. None, unless it was compiled with them.
  [[nodiscard]] virtual std::span<const Mutant> mutants() const { return {}; }
  /// Later calls run this mutant, or the original. Nothing that earlier mutants did to global
  /// variables or to the heap remains.
  virtual void switch_to(std::optional<MutantId> /*mutant*/) {}

  /// The lines of the user's code that the last call reached, in order and with no column.
  [[nodiscard]] virtual std::vector<Location> reached_lines() const { return {}; }
};

} // namespace metarel
