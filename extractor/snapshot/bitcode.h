#pragma once

#include "extractor/project/unit.h"

#include <string>

namespace metarel::extractor {

/// The unit as a bitcode file that needs no flag, header or other file of its project. Read
/// back, it lists the same functions, as all the others are marked in the unit's module.
[[nodiscard]] std::string bitcode_of(const Unit& unit);

} // namespace metarel::extractor
