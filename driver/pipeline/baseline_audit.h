#pragma once

#include "config/baseline.h"
#include "driver/pipeline/project_analysis.h"
#include "extractor/project/project.h"

namespace metarel::driver {

/// Warns of each entry that the run shows to match nothing. It is silent about the entries of files
/// and functions that it left out, and of relations that it could not judge.
void warn_of_unmatched_entries(const config::Baseline& baseline, const extractor::Project& project,
                               ProjectAnalysis& analysis, const Listener& listener);

} // namespace metarel::driver
