#pragma once

#include "extractor/signature/draft.h"

#include <set>

namespace metarel::extractor::signature {

/// How the function tests its integer inputs.
struct IntegerUses {
  using Pair = std::pair<VariableId, VariableId>;

  /// The first is at most the second wherever memory is touched.
  std::set<Pair> below;
  std::set<Pair> tested_for_equality;
  /// The first is tested to exceed the second by this much.
  std::map<Pair, int> differences;
  /// Tested with `<` or the like, or against anything but a constant.
  std::set<VariableId> ranked;
  std::set<VariableId> loop_limits;
  /// Tested against a count, as a rank is.
  std::set<VariableId> counted_to;
  /// The constants that each is tested to be equal to.
  std::map<VariableId, std::set<Number>> cases;

  [[nodiscard]] bool is_below(VariableId lower, VariableId upper) const {
    return below.contains({lower, upper}) && !below.contains({upper, lower});
  }
};

[[nodiscard]] IntegerUses integer_uses_of(Draft& draft);

} // namespace metarel::extractor::signature
