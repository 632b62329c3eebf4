#pragma once

#include "runner/guard/system_calls.h"

namespace metarel::runner {

/// Makes the process fit to run the user's code, for the rest of its life. It keeps no descriptor
/// but `channel`, and its standard streams lead nowhere. Throws `MachineError`.
void confine_process(const SystemCallFilter& filter, int channel);

} // namespace metarel::runner
