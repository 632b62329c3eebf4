#pragma once

#include "model/features/example.h"
#include "model/model.h"

#include <vector>

namespace metarel::model {

/// The model inside the program. It is read in place, without parsing or copying its weights.
[[nodiscard]] Model built_in_model();

/// The examples that it was trained on, also inside the program, for a user to add a corpus to.
/// Throws `UserError` in a build that has none.
[[nodiscard]] std::vector<Example> built_in_examples();

} // namespace metarel::model
