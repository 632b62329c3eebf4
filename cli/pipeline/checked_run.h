#pragma once

#include "cli/pipeline/project_analysis.h"
#include "cli/pipeline/session.h"
#include "core/results.h"

#include <filesystem>

namespace metarel::cli {

/// The whole analysis of `predict`, `check`, `mutate` or `export`, with the baseline applied.
[[nodiscard]] ProjectAnalysis analyse_inputs(const Session& session);

/// Records the run's findings in a baseline file, and accepts them. Returns what it wrote.
config::Baseline accept_findings(const std::filesystem::path& file, StoredRun& run);

} // namespace metarel::cli
