#pragma once

#include "facts/formulas/cone.h"
#include "facts/formulas/trait.h"

#include <vector>

namespace metarel::facts {

/// Adds what is done to the target on its way to the output, and how much of that can be seen.
void add_steps(const Cone& cone, std::vector<Fact>& traits);

} // namespace metarel::facts
