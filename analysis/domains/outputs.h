#pragma once

#include "analysis/domains/prober.h"

#include <vector>

// Finding out by running how a function uses its outputs. Each function revises the prober's
// signature.
namespace metarel::analysis {

/// Gives output arrays the larger extent that keeps the function within bounds, where there is
/// one. Returns those that grew.
std::vector<VariableId> grow_outputs(Prober& prober);

/// Finds the values of each status that mean success. True if some do not.
bool learn_statuses(Prober& prober, const Probes& probes);

/// Finds how much of each output is written. Where no rule explains a shortfall it changes
/// nothing, so that the junk shows.
void learn_written_parts(Prober& prober, const Probes& probes);

/// Finds the arrays that hold state, which the function reads before it writes, and those that it
/// leaves holes in. Returns whether there are any. The probes are then out of date.
bool learn_zeroed_outputs(Prober& prober, const Probes& probes);

} // namespace metarel::analysis
