#pragma once

#include "core/results.h"
#include "driver/pipeline/plan.h"
#include "driver/pipeline/sweep.h"
#include "driver/storage/stored_run.h"
#include "extractor/project/project.h"

#include <cstddef>
#include <functional>

namespace metarel::driver {

struct ProjectAnalysis {
  StoredRun run;
  SweptProject swept;
  std::size_t from_cache = 0;
  /// Whether `--function` matches anything, in whichever shard.
  bool found_functions = false;
  /// Kept only for `export`.
  std::optional<extractor::Project> project;
};

/// Is shown each function's result as it arrives, with its unit.
using ResultObserver = std::function<void(std::size_t unit, const FunctionResult&)>;

/// Takes this shard's share of the wanted functions through the plan.
[[nodiscard]] ProjectAnalysis analyse_project(const Session& session, const Plan& plan,
                                              const extractor::Project& project,
                                              const ResultObserver& observe = {});

/// Each wanted function with its graph, or with an obstacle that says why it has none.
[[nodiscard]] RunResult draw_graphs(const Session& session);

} // namespace metarel::driver
