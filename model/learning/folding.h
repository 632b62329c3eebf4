#pragma once

#include "model/learning/learner.h"
#include "model/storage/model_data.h"

#include <cstddef>

namespace metarel::model {

/// Sums each SVM's support vectors into one weight vector, so that a prediction's cost does not
/// grow with the corpus. Beyond `most_features`, those that move the decisions least are dropped.
[[nodiscard]] Panel fold_into_weights(const Dataset& dataset, const Recipe& recipe, GraphKind graph,
                                      const Learnt& learnt, std::size_t most_features);

} // namespace metarel::model
