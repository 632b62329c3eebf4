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

/// Abandons the running call, from within it or from a signal handler.
[[noreturn]] void stop_call(const Stop& stop);

/// What compiled code calls.
namespace hooks {
void count_step();
void check_read(std::uintptr_t address, std::size_t size);
void check_write(std::uintptr_t address, std::size_t size);
} // namespace hooks

/// A sleep takes no time, but counts against the budget of steps.
void count_sleep(double seconds);

} // namespace metarel::runner
