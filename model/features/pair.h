#pragma once

#include "kernels/features.h"
#include "model/features/example.h"

namespace metarel::model {

/// A kernel on two graphs: the ties between their formulas, which traits they share, how alike
/// their subtrees are, and how far the one's operations are those that undo the other's.
[[nodiscard]] kernels::Features pair_features(const Subject& subject);

} // namespace metarel::model
