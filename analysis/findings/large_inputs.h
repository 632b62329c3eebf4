#pragma once

#include "analysis/findings/breakage.h"

// Fragile relations that give no value to expect. Both need a floating-point target.
namespace metarel::analysis {

/// For a relation that negates its target: whether large inputs of one sign fare worse.
[[nodiscard]] Breakage stress_sign(engine::Trial& trial, engine::SourcePool& pool);

/// For `f(k * x) >= f(x)`: whether a result of modest size is lost as the input grows.
[[nodiscard]] Breakage stress_rise(engine::Trial& trial, engine::SourcePool& pool);

} // namespace metarel::analysis
