#pragma once

#include "analysis/bench/bench.h"

namespace metarel::analysis {

/// Whether a buffer has the same number in some place after a call as before it.
[[nodiscard]] bool keeps_an_element(const Value& before, const Value& after);

/// Whether a call of the trial's last run left an element of an output as it found it.
[[nodiscard]] bool keeps_junk(const engine::Trial& trial);

/// Marks the results in which two calls with one input differ.
void mark_unwritten(RecordedCall& call, const RecordedCall& over_other_junk);

/// Marks the numbers of the pair's counterexample that come from junk in an output's buffer.
void mark_unwritten(Counterexample& example, const Law& law, const Pair& pair, const Bench& bench,
                    const Bench::Limits& limits);

} // namespace metarel::analysis
