#pragma once

#include "core/signature.h"

#include <utility>
#include <vector>

namespace metarel {

/// The inputs that a relation changes, and the output that it compares.
struct Target {
  /// In declaration order.
  std::vector<VariableId> on;
  VariableId of = 0;
  /// How `on` pairs up when its members can be swapped; otherwise empty.
  std::vector<std::pair<VariableId, VariableId>> swaps;

  auto operator<=>(const Target&) const = default;
};

} // namespace metarel
