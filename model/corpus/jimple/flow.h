#pragma once

#include "model/corpus/jimple/dot_file.h"
#include "model/corpus/jimple/statement.h"

#include <cstddef>
#include <optional>
#include <vector>

namespace metarel::model::jimple {

/// A method's reachable steps in reverse post-order, from an `entry` and the shared length to one
/// `output`.
struct Flow {
  struct Point {
    Step step;
    /// For a branch, the side where its test is true comes first.
    std::vector<std::size_t> successors;
    /// In ascending order.
    std::vector<std::size_t> predecessors;
  };
  std::vector<Point> points;
};

/// The output is what the method returns, or else its first array. Returning `null` gives none.
/// Nothing if a label is no Jimple statement.
[[nodiscard]] std::optional<Flow> flow_of(const DotGraph& dot);

} // namespace metarel::model::jimple
