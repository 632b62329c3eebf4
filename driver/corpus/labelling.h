#pragma once

#include "driver/pipeline/project_analysis.h"
#include <cstddef>
#include <filesystem>

namespace metarel::driver {

struct Labelling {
  ProjectAnalysis analysis;
  /// How many were labelled.
  std::size_t functions = 0;
  std::size_t rows = 0;
  /// A shard writes its share even where that is empty.
  bool is_written = false;
};

/// Runs the session's functions, and writes them with their verdicts as a corpus.
[[nodiscard]] Labelling label_inputs(const Session& session, const std::filesystem::path& folder);

} // namespace metarel::driver
