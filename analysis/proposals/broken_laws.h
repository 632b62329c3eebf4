#pragma once

#include "analysis/bench/examination.h"
#include "laws/proposals/propose.h"

#include <span>
#include <vector>

namespace metarel::analysis {

/// A violated law that names call for.
struct BrokenLaw {
  /// Of the relation, in the examination.
  std::size_t index = 0;
  const laws::Variant* variant = nullptr;
  /// The share of its pairs, or of its places, for which it holds.
  double share = 0;
  /// The gap is wider than that of an approximation.
  bool is_clear = false;
};

/// Gathers what speaks for each, such as a sibling or a region, and has them weighed as leads.
void weigh_broken_laws(std::span<const BrokenLaw> broken, Examination& examination, Bench& bench);

} // namespace metarel::analysis
