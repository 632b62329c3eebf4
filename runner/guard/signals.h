#pragma once

namespace metarel::runner {

/// From now on a fault, a refused system call, or a call that blocks or takes too long stops the
/// running call and not the process.
void catch_signals();

} // namespace metarel::runner
