#pragma once

#include "core/callable.h"
#include "runner/guard/call_state.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstddef>

namespace metarel::runner {

using GuardedWork = llvm::function_ref<void()>;

/// Runs `work` on the stack of the user's code, and comes back whatever it does. `call_state` then
/// says how it ended. It must hold nothing that needs a destructor.
void call_guarded(const CallOptions& options, GuardedWork work);

/// The same for code that only moves numbers. It spares the slow look at the arithmetic's state.
void call_mover(GuardedWork work);

/// For work that happens once. It has a generous budget, and what it is denied fails with an error
/// code instead of stopping it, as it may well finish without, say, its log file.
void call_initialiser(GuardedWork work);

/// Abandons the running call, from within it or from a signal handler.
[[noreturn]] void stop_call(const Stop& stop);

/// What compiled code calls for each loop iteration and each call.
void count_step();
/// The same for work of a size, such as a copy of memory or a long function body.
void count_steps(std::size_t count);

/// A sleep takes no time, but counts against the budget of steps.
void count_sleep(double seconds);

} // namespace metarel::runner
