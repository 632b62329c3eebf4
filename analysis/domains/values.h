#pragma once

#include "analysis/domains/prober.h"

// Finding out by running which data a function accepts.
namespace metarel::analysis {

/// Tries tame kinds of input, for a function that accepts few of the usual ones, and adds them to
/// `found`. Returns whether one kind mostly worked.
bool search_for_good_inputs(Prober& prober, Probes& found);

/// Starts from the good probes and changes one thing at a time, to find the orderings, the sorted
/// arrays and the ranges that the function needs. It revises the prober's signature.
void learn_value_domain(Prober& prober, const Probes& probes);

} // namespace metarel::analysis
