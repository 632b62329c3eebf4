#pragma once

#include "analysis/bench/examination.h"
#include "core/held.h"

#include <span>
#include <vector>

namespace metarel::analysis {

/// Whether a law that has held still does on many fresh inputs.
[[nodiscard]] bool holds_afresh(const Examination& examination, const Law& law);

/// The relations that hold afresh, and that no other implies.
[[nodiscard]] std::vector<HeldRelation> list_held(const Examination& examination);

/// Makes a regression of each that is violated now. Returns false if the function lacks a variable
/// that one of them names.
[[nodiscard]] bool guard_held(Examination& examination, std::span<const HeldRelation> held);

/// Puts the regression in place of the same relation's result, or else adds it.
void note_regression(Examination& examination, RelationResult regression);

} // namespace metarel::analysis
