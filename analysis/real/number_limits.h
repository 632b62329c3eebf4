#pragma once

#include "analysis/bench/examination.h"

// Drawn inputs keep clear of the limits of their types. Real calls do not, least of all those of a
// test suite, and what breaks there is no fault.
namespace metarel::analysis {

/// Whether a floating input has no room left for a change, or no digits.
[[nodiscard]] bool lies_at_a_floating_limit(const Signature& signature, const Values& input);

/// Whether the pair breaks the law only as an integer rounds, saturates, wraps or holds packed
/// bits.
[[nodiscard]] bool is_due_to_integers(const Law& law, const Pair& pair, const Subject& subject,
                                      const Examination& examination);

} // namespace metarel::analysis
