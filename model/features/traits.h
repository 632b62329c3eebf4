#pragma once

#include "kernels/features.h"
#include "model/features/example.h"

/// Single facts carry over to other libraries better than their combinations do.
namespace metarel::model {

[[nodiscard]] kernels::Features trait_features(const Subject& subject);
/// The output's value facts, and the outline.
[[nodiscard]] kernels::Features plain_fact_features(const Subject& subject);

} // namespace metarel::model
