#pragma once

#include "core/hash.h"
#include "core/mutant.h"
#include "runner/guard/call_state.h"

namespace metarel::runner {

/// What says that a call has passed the mutant's place. Every image has the same one for it, and a
/// few mutants share theirs.
[[nodiscard]] inline bool& flag_of(const Mutant& mutant) {
  const Hash place = combine(mutant.location.line, mutant.location.column);
  return call_state.passed_switches[combine(place, hash_text(mutant.location.file)) %
                                    call_state.passed_switches.size()];
}

} // namespace metarel::runner
