#pragma once

#include "core/function.h"
#include "core/law.h"

#include <vector>

namespace metarel::analysis {

/// The calls that evolved relations may compare, the plainest changes first. The left side of each
/// law's claim is a follow-up, and its right side is still to be found.
[[nodiscard]] std::vector<Law> changes_of(const Function& function);

} // namespace metarel::analysis
