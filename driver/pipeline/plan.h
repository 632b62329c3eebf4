#pragma once

#include "analysis/examine.h"
#include "config/baseline.h"
#include "core/results.h"
#include "driver/pipeline/real_calls.h"
#include "driver/revision/revision.h"
#include "model/model.h"

#include <string>

namespace metarel::driver {

/// What a command does to each function.
struct Plan {
  /// For the progress line, such as "checking".
  std::string activity;
  /// With `predict`, no function is run, and of `examination` only the templates count.
  Command command = Command::predict;
  analysis::Options examination;
  /// An empty one saves the building of graphs.
  model::Model model;
  bool explain = false;
  bool keep_graphs = false;
  /// If set, only what has changed since is analysed.
  const Revision* revision = nullptr;
  /// If set, what it lists as held is guarded.
  const config::Baseline* baseline = nullptr;
  /// If set, they are sources too.
  const RealCalls* real_calls = nullptr;

  [[nodiscard]] bool runs_code() const { return command != Command::predict; }
};

} // namespace metarel::driver
