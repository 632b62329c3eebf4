#pragma once

#include "core/function.h"
#include "core/mutant.h"
#include "core/outcome.h"
#include "core/value.h"

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace metarel {

/// What one comparison in the user's code last compared. Both are NaN if it was not reached.
struct Operands {
  double left = 0;
  double right = 0;
};

/// A function as metarel compiled it.
class Callable : public Invocable {
public:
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
  /// For each mutant, whether `calls` pass its place. It may err to true. They run the original,
  /// and start with fresh global variables, so that code which runs only once counts.
  [[nodiscard]] virtual std::vector<bool>
  mutants_reached_by(const std::function<void()>& /*calls*/) {
    return std::vector<bool>(mutants().size(), true);
  }

  /// The lines of the user's code that the last call reached, in order and with no column.
  [[nodiscard]] virtual std::vector<Location> reached_lines() const { return {}; }

  /// One for each of its comparisons, in a fixed order. It forgets them too.
  [[nodiscard]] virtual std::vector<Operands> take_comparisons() { return {}; }
};

} // namespace metarel
