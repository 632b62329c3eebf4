#pragma once

#include "facts/domains/interval.h"

#include <vector>

namespace metarel::facts {

/// The range of one term's derivative, from those of its operands.
[[nodiscard]] Interval slope_of_term(TermId id, const Term& term,
                                     const std::vector<Interval>& ranges,
                                     const std::vector<Interval>& slopes);

/// The range of each live term's derivative as all of the target is shifted up. It settles what
/// the signs of the parts leave open, as in `x + 1 / x`. The pieces of a choice are taken to meet.
[[nodiscard]] std::vector<Interval> slopes_of(const Setting& setting,
                                              const std::vector<Interval>& ranges);

} // namespace metarel::facts
