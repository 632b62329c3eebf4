#pragma once

#include "core/expression.h"
#include "core/signature.h"
#include "core/target.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace metarel {

/// One call that a relation makes.
struct PlannedCall {
  struct Change {
    VariableId variable = 0;
    Expression value;
    bool operator==(const Change&) const = default;
  };

  /// Empty for the function under test; otherwise the name of another function, all of whose data
  /// inputs are then among the changes.
  std::string callee;
  /// The inputs that differ from the source input. Lengths follow the arrays that they size.
  std::vector<Change> changes;
  /// The callee's variable that is this call's result.
  VariableId output = 0;
  /// False for a follow-up. A source call, such as `f(x)` or `f(z)`, that gives no finite result
  /// puts the pair outside the domain.
  bool is_source = false;

  bool operator==(const PlannedCall&) const = default;
};

/// A relation applied to one target of one function. It is what gets checked, described and
/// exported: draw the inputs, make the calls in order, and compare.
struct BoundRelation {
  std::string id;
  Target target;
  /// A call may use the results of earlier ones.
  std::vector<PlannedCall> calls;
  Comparison claim;
  /// The target's values, and a new element, are drawn within this range.
  Range target_range;
  /// Whether the shift is drawn above zero. A scale is always above 1.
  bool positive_shift = false;
  /// Any further preconditions. They use no result; a pair that fails one is drawn again.
  std::vector<Comparison> given;
  /// The user wrote it, and may well mean that the output does not vary where it applies.
  bool may_be_flat = false;

  bool operator==(const BoundRelation&) const = default;
};

} // namespace metarel
