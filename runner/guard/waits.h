#pragma once

#include "runner/guard/system_calls.h"

#include <optional>

namespace metarel::runner {

/// The result of a system call that sleeps or waits, and nothing for any other. No time passes: a
/// wait with a limit uses up steps and then times out, and one without stops the running call.
[[nodiscard]] std::optional<long> pretend_to_wait(const SystemCall& call);

} // namespace metarel::runner
