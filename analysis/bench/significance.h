#pragma once

#include "core/signature.h"
#include "core/verdict.h"

#include <cstddef>

namespace metarel::analysis {

/// Sets the limits so that chance breaks any of so many true relations in under one run of 1,000.
void set_limits(Chance& chance, std::size_t relations);

/// The smaller of its two tests'.
[[nodiscard]] double p_value_of(const Contrast& contrast);

} // namespace metarel::analysis
