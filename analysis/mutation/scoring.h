#pragma once

#include "analysis/examination.h"

namespace metarel::analysis {

/// Runs the relations that held on every mutant, selects a small set, and fills
/// `FunctionResult::mutation`. Composites that the selection takes are appended.
void score_on_mutants(Examination& examination, const ExportCheck& can_export);

} // namespace metarel::analysis
