#pragma once

#include "analysis/real/admission.h"

namespace metarel::analysis {

/// Judges on real sources the relations that held, are required, or are suspects. One that breaks
/// there becomes a suspect. One that drawn inputs left open gets its verdict. `alone` is null,
/// unless the examination calls the function in a state of the program.
void check_real_calls(Examination& examination, std::span<const RealSource> sources,
                      Callable* alone);

/// Drops the findings, the incidents and the broken requirements that only drawn inputs showed.
void keep_to_real_calls(Examination& examination);

} // namespace metarel::analysis
