#pragma once

#include "analysis/findings/lead.h"

#include <vector>

namespace metarel::analysis {

/// Tries other readings and a repair for the leads that they could decide, makes suspects of those
/// with enough confidence, and explains these and the required ones.
void weigh_leads(std::vector<Lead> leads, Examination& examination, Bench& bench);

} // namespace metarel::analysis
