#pragma once

#include "core/results.h"
#include "laws/notation/catalogue.h"

#include <vector>

namespace metarel::analysis {

/// Sets `implied_by` for each relation that follows from another on the same target. Both must
/// have held or, where nothing ran, be predicted.
void mark_implied(std::vector<RelationResult>& results, const laws::Catalogue& catalogue);

} // namespace metarel::analysis
