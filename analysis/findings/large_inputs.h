#pragma once

#include "analysis/findings/breakage.h"

// Fragile relations that give no value to expect. Both need a floating-point target.
namespace metarel::analysis {

/// For a relation that negates its target: whether large inputs of one sign fare worse.
void stress_sign(RelationResult& result, relations::Trial& trial, relations::SourcePool& pool);

/// For `f(k * x) >= f(x)`: whether a result of modest size is lost as the input grows.
void stress_rise(RelationResult& result, relations::Trial& trial, relations::SourcePool& pool);

} // namespace metarel::analysis
