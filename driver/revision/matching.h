#pragma once

#include "extractor/project/project.h"

#include <span>
#include <vector>

namespace metarel::driver {

/// For each of today's functions, what it was before: the same one, or one that has moved, been
/// renamed or got another signature. Null for one that is new.
[[nodiscard]] std::vector<const extractor::IndexedFunction*>
match_functions(std::span<const extractor::IndexedFunction> today,
                std::span<const extractor::IndexedFunction> earlier);

} // namespace metarel::driver
