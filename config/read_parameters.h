#pragma once

#include "config/field.h"
#include "core/overrides.h"

#include <vector>

namespace metarel::config {

/// Reads a `[function."GLOB".parameters]` table. Throws `UserError`.
[[nodiscard]] std::vector<ParameterOverride> read_parameters(const Field& table);

} // namespace metarel::config
