#pragma once

#include "cli/pipeline/project_analysis.h"
#include "cli/pipeline/session.h"
#include "core/results.h"

#include <filesystem>

namespace metarel::cli {

/// The whole analysis of `predict`, `check`, `mutate` or `export`, with the baseline applied.
[[nodiscard]] ProjectAnalysis analyse_inputs(const Session& session);

/// Records the run's findings in a baseline file, and accepts them.
void accept_findings(const std::filesystem::path& baseline, StoredRun& run);

} // namespace metarel::cli
