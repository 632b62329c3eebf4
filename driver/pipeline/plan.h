#pragma once

#include "analysis/examine.h"
#include "core/results.h"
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

  [[nodiscard]] bool runs_code() const { return command != Command::predict; }
};

} // namespace metarel::driver
