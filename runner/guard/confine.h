#pragma once

#include "runner/guard/system_calls.h"

#include <vector>

namespace metarel::runner {

/// Makes the process fit to run the user's code, for the rest of its life. It keeps no descriptor
/// but `channel`, and its standard streams lead nowhere. Throws `MachineError`.
void confine_process(const SystemCallFilter& filter, int channel, std::vector<int> kept);

} // namespace metarel::runner
