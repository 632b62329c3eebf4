#pragma once

#include "driver/pipeline/plan.h"
#include "driver/pipeline/sweep.h"
#include "driver/session/session.h"
#include "driver/storage/result_cache.h"
#include "runner/process_pool.h"

#include <filesystem>
#include <span>
#include <string>

namespace metarel::driver {

/// What all batches of one run share.
struct AnalysisContext {
  const Session& session;
  const Plan& plan;
  const runner::ProcessPool& pool;
  std::span<const std::filesystem::path> libraries;
  const ResultCache& cache;
  /// For `Subjects`.
  const Cache* board = nullptr;
};

/// Predicts each function and, if the plan says so, runs it in a confined process of its own.
/// Each answer is a `FunctionOutcome`.
void analyse_batch(const AnalysisContext& context, const Batch& batch);

/// The answer for a function whose analysis ended its worker.
[[nodiscard]] std::string outcome_of_lost(const Function& function, const std::string& cause);

} // namespace metarel::driver
