#pragma once

#include "kernels/features.h"
#include "model/features/example.h"

#include <vector>

namespace metarel::model {

/// One label for each part of the outline. Counts above two are alike.
[[nodiscard]] std::vector<Hash> outline_labels(const Outline& outline);

/// All that the baseline sees: the signature, and how many nodes and edges the graph has.
[[nodiscard]] kernels::Features outline_and_size_features(const Subject& subject);

} // namespace metarel::model
