#pragma once

#include "analysis/domains/prober.h"

namespace metarel::analysis {

/// For a function that accepts few inputs of any range: tries unit vectors, weights and special
/// matrices. If it accepts one such form, that revises the prober's signature, and this returns
/// true.
[[nodiscard]] bool learn_forms(Prober& prober);

} // namespace metarel::analysis
