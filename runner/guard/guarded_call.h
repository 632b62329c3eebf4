#pragma once

#include "core/callable.h"
#include "runner/guard/call_state.h"

#include <cstddef>
#include <cstdint>

namespace metarel::runner {

/// Runs `work(context)` on the stack of the user's code, and comes back whatever that does.
/// `call_state` then says how it ended. `work` must hold nothing that needs a destructor.
void call_guarded(void (*work)(void*), void* context, const CallOptions& options);

template <class Work> void call_guarded(Work& work, const CallOptions& options) {
  call_guarded([](void* context) { (*static_cast<Work*>(context))(); }, &work, options);
}

/// For work that happens once. It has a generous budget, and what it is denied fails with an error
/// code instead of stopping it, as it may well finish without, say, its log file.
template <class Work> void call_initialiser(Work work) {
  call_state.initialising = true;
  call_guarded(work, {.step_budget = 30'000'000});
  call_state.initialising = false;
}

/// Abandons the running call, from within it or from a signal handler.
[[noreturn]] void stop_call(const Stop& stop);

/// What compiled code calls for each loop iteration and each call.
void count_step();

/// A sleep takes no time, but counts against the budget of steps.
void count_sleep(double seconds);

} // namespace metarel::runner
