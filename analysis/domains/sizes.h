#pragma once

#include "analysis/domains/prober.h"

// Finding out by running which lengths, windows and modes a function accepts. Each function
// revises the prober's signature.
namespace metarel::analysis {

/// `probes` were drawn from the present domain, and some are bad.
void learn_size_domain(Prober& prober, const Probes& probes);

/// Leaves out the short lengths for which the function gives a placeholder, as a variance that
/// returns 0 for one value does.
void exclude_placeholder_lengths(Prober& prober);

} // namespace metarel::analysis
