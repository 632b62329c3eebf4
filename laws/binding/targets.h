#pragma once

#include "core/signature.h"
#include "core/target.h"

#include <vector>

namespace metarel::laws {

/// The variables that one argument or one name stands for. They are changed alike, or member by
/// member.
using Group = std::vector<VariableId>;

/// One way to choose the inputs that a relation changes. `Target::of` is left for the caller.
struct TargetChoice {
  Target target;
  /// False for parameters that go together only in order to be swapped.
  bool changes_together = true;
};

/// All arrays that the function reads; with none, all of its data scalars.
[[nodiscard]] std::vector<VariableId> default_target(const Signature& signature);

/// The default target, each data input alone, and the like inputs and groups that can be swapped.
/// No two have the same `on`.
[[nodiscard]] std::vector<TargetChoice> targets_of(const Signature& signature);

} // namespace metarel::laws
