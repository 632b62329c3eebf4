#pragma once

#include "model/learning/learner.h"
#include "model/storage/model_data.h"

#include <cstddef>

namespace metarel::model {

/// Sums each unit's support vectors into one weight vector, so that a prediction's cost does not
/// grow with the corpus. Beyond `most_features`, those that move the units least are dropped.
/// `keys` are those of the learner's `Presence`.
[[nodiscard]] Panel fold_into_weights(const Dataset& dataset, const Recipe& recipe, GraphKind graph,
                                      const Learnt& learnt, std::span<const Hash> keys,
                                      std::size_t most_features);

} // namespace metarel::model
