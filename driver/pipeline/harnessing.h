#pragma once

#include "analysis/bench/examination.h"
#include "driver/pipeline/preparation.h"
#include "runner/sandbox.h"

namespace metarel::driver {

/// Opens the function and its peers. All three must outlive the harness. Throws `UserError`.
[[nodiscard]] analysis::Harness harness_for(const PreparedFunction& prepared,
                                            const runner::Program& program,
                                            runner::Sandbox& sandbox);

/// Says in the result what it owes to the machine and to the moment.
void note_conditions(FunctionResult& result, const runner::Sandbox& sandbox);
void note_cut(FunctionResult& result, Curtailment::Kind kind);

/// Throws `MachineError` if memory was refused, as a function that failed then is not to blame.
void require_memory(const runner::Sandbox& sandbox);

} // namespace metarel::driver
