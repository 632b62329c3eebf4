#pragma once

#include "cli/pipeline/plan.h"
#include "cli/pipeline/session.h"
#include "cli/storage/stored_run.h"
#include "core/results.h"
#include "extractor/project/project.h"

#include <cstddef>
#include <functional>
#include <vector>

namespace metarel::cli {

struct ProjectAnalysis {
  StoredRun run;
  /// For each unit, all its functions as it lists them.
  std::vector<std::vector<Function>> listed;
  /// Whether `--function` matches anything, in whichever shard.
  bool found_functions = false;
};

/// Is shown each function's result as it arrives, with its unit.
using ResultObserver = std::function<void(std::size_t unit, const FunctionResult&)>;

/// Takes this shard's share of the wanted functions through the plan. What the user should know of
/// the inputs and the settings goes to standard error, apart from `RunResult::errors`.
[[nodiscard]] ProjectAnalysis analyse_project(const Session& session, const Plan& plan,
                                              const extractor::Project& project,
                                              const ResultObserver& observe = {});

/// Says so on standard error where there is no function, or a glob matches none. Returns whether
/// any function is wanted.
bool explain_selection(const Session& session, std::span<const Function> listed, bool had_errors);

} // namespace metarel::cli
