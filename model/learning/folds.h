#pragma once

#include "core/hash.h"
#include "model/learning/dataset.h"

#include <cstddef>
#include <vector>

namespace metarel::model {

struct Fold {
  Rows training;
  Rows test;
};

/// Splits the rows so that each is tested once, no group is divided, and each class of each task is
/// spread as evenly as that allows. There are never more folds than groups, and none for one group.
[[nodiscard]] std::vector<Fold> make_folds(const Dataset& dataset, const Rows& rows,
                                           std::size_t count, Hash seed);

/// At most `size` of the rows, drawn evenly.
[[nodiscard]] Rows sample_rows(Rows rows, std::size_t size, Hash seed);

} // namespace metarel::model
