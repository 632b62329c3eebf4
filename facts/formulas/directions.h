#pragma once

#include "facts/formulas/cone.h"
#include "facts/formulas/trait.h"

#include <vector>

namespace metarel::facts {

/// The range of each term where the target lies in its own, and the other data is at least zero if
/// that is asked for.
[[nodiscard]] std::vector<Interval> ranges_from(const Cone& cone, Interval target,
                                                bool others_are_positive = false);

/// Adds which way the output moves with the target. `positive` is as for `add_responses`.
void add_directions(const Cone& cone, const std::vector<Interval>& positive,
                    std::vector<Fact>& traits);

} // namespace metarel::facts
