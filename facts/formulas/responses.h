#pragma once

#include "core/target.h"
#include "facts/formulas/cone.h"
#include "facts/formulas/trait.h"

#include <vector>

namespace metarel::facts {

/// Adds how the output responds to each change that suits the target. `positive` has the terms'
/// ranges for a positive target.
void add_responses(const Cone& cone, const Target& target, const std::vector<Interval>& positive,
                   std::vector<Fact>& traits);

} // namespace metarel::facts
