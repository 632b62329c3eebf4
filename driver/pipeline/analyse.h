#pragma once

#include "core/results.h"
#include "driver/pipeline/project_analysis.h"
#include "export/export.h"

namespace metarel::driver {

/// The whole analysis of `predict`, `check`, `mutate` or `export`, with the baseline applied.
[[nodiscard]] ProjectAnalysis analyse_inputs(const Session& session);

/// The whole run whose shards' JSON reports are the session's inputs.
[[nodiscard]] StoredRun merge_reports(const Session& session);

/// What got no test is no longer selected.
void unselect_left_out(RunResult& run, const ExportedTests& exported);

} // namespace metarel::driver
