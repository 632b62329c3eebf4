#include "runner/guard/guarded_call.h"

#include <cxxabi.h>
#include <fpu_control.h>
#include <xmmintrin.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <limits>
#include <typeinfo>

// `swapcontext` would make two system calls for each call of the user's function. The way back is
// kept off the user's stack, where an overrun could reach it.
asm(R"(
  .local metarel_own_stack
  .comm metarel_own_stack, 8, 8
  .pushsection .text
  .globl metarel_enter_stack, metarel_leave_stack
  .hidden metarel_enter_stack, metarel_leave_stack
metarel_enter_stack:
  .cfi_startproc
  .cfi_undefined rip
  push %rbx; push %rbp; push %r12; push %r13; push %r14; push %r15
  mov %rsp, metarel_own_stack(%rip)
  mov %rdx, %rsp
  call *%rsi
metarel_leave_stack:
  mov metarel_own_stack(%rip), %rsp
  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbp; pop %rbx
  ret
  .cfi_endproc
  .popsection
)");

extern "C" {
void metarel_enter_stack(const metarel::runner::GuardedWork* work,
                         void (*start)(const metarel::runner::GuardedWork*),
                         std::uintptr_t stack_top);
[[noreturn]] void metarel_leave_stack();
}

namespace metarel::runner {
namespace {

/// The same two bits in the status of both the SSE and the x87 unit.
constexpr unsigned range_flags = _MM_EXCEPT_OVERFLOW | _MM_EXCEPT_UNDERFLOW;
constexpr unsigned default_sse_control = _MM_MASK_MASK;

unsigned x87_status() {
  std::uint16_t status = 0;
  asm volatile("fnstsw %0" : "=a"(status));
  return status;
}

void set_rounding(Rounding rounding) {
  constexpr std::array<unsigned, 4> x87_modes{_FPU_RC_NEAREST, _FPU_RC_UP, _FPU_RC_DOWN,
                                              _FPU_RC_ZERO};
  constexpr std::array<unsigned, 4> sse_modes{_MM_ROUND_NEAREST, _MM_ROUND_UP, _MM_ROUND_DOWN,
                                              _MM_ROUND_TOWARD_ZERO};
  const auto mode = static_cast<std::size_t>(rounding);
  const auto control = static_cast<fpu_control_t>(_FPU_DEFAULT | x87_modes[mode]);
  _FPU_SETCW(control);
  _mm_setcsr(default_sse_control | sse_modes[mode]);
}

/// Writing these registers is slow and reading them is not, so the usual call writes none.
void prepare_arithmetic(Rounding rounding) {
  if ((x87_status() & range_flags) != 0) {
    asm volatile("fnclex");
  }
  if (rounding != Rounding::nearest || (_mm_getcsr() & range_flags) != 0) {
    set_rounding(rounding);
  }
}

/// Undoes whatever the call did to the modes. True if a result was out of range.
bool restore_arithmetic(bool returned) {
  const unsigned sse = _mm_getcsr();
  const bool range_error = ((sse | x87_status()) & range_flags) != 0;
  if (!returned) {
    asm volatile("fninit");
  }
  fpu_control_t control = 0;
  _FPU_GETCW(control);
  if (control != _FPU_DEFAULT || (sse & ~unsigned{_MM_EXCEPT_MASK}) != default_sse_control) {
    asm volatile("fnclex");
    set_rounding(Rounding::nearest);
  }
  return range_error;
}

void note_exception(const char* message) {
  const std::type_info* const type = abi::__cxa_current_exception_type();
  char* const name =
      type == nullptr ? nullptr : abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
  std::snprintf(call_state.text.data(), call_state.text.size(), "throws %s%s%.160s",
                name == nullptr ? "an exception" : name, *message == 0 ? "" : ": ", message);
  std::free(name);
  call_state.stop = {Ending::threw, call_state.text.data()};
}

[[gnu::always_inline, gnu::no_sanitize_address]] inline void run_work(const GuardedWork* work) {
  call_state.running = true;
  try {
    (*work)();
  } catch (const std::exception& error) {
    note_exception(error.what());
  } catch (...) {
    note_exception("");
  }
  call_state.running = false;
}

/// It leaves by a jump, as its own return address lies where the user's code can overwrite it.
/// That costs the processor its prediction of the next returns, which a mover is spared.
[[noreturn, gnu::no_sanitize_address]] void start_call(const GuardedWork* work) {
  run_work(work);
  metarel_leave_stack();
}

[[noreturn, gnu::cold, gnu::noinline]] void run_out_of_steps() {
  stop_call({Ending::timed_out, "does not finish within its budget of steps"});
}

void enter(std::uint64_t step_budget, GuardedWork work, void (*start)(const GuardedWork*)) {
  // An overrun of the first frame lands here rather than on the guard page.
  constexpr std::uintptr_t headroom = 256;
  call_state.step_budget =
      std::min<std::uint64_t>(step_budget, std::numeric_limits<std::int64_t>::max());
  call_state.steps_left = static_cast<std::int64_t>(call_state.step_budget);
  call_state.integer_overflow = 0;
  call_state.stop.ending = Ending::returned;
  ++call_state.serial;
  metarel_enter_stack(&work, start, address_map::stack_top - headroom);
}

} // namespace

void call_guarded(const CallOptions& options, GuardedWork work) {
  errno = 0;
  prepare_arithmetic(options.rounding);
  enter(options.step_budget, work, start_call);
  call_state.lacked_memory |= call_state.memory_is_scarce && errno == ENOMEM;
  call_state.range_error = restore_arithmetic(call_state.stop.ending == Ending::returned);
}

void call_mover(GuardedWork work) {
  enter(1'000'000'000, work, run_work);
  if (call_state.stop.ending != Ending::returned) {
    call_state.lacked_memory |= call_state.memory_is_scarce && errno == ENOMEM;
    restore_arithmetic(false);
  }
}

void call_initialiser(GuardedWork work) {
  call_state.initialising = true;
  call_guarded({.step_budget = 30'000'000}, work);
  call_state.initialising = false;
}

// The address sanitizer would take the jump for a fault in its own records of the stack.
[[gnu::no_sanitize_address]] void stop_call(const Stop& stop) {
  call_state.running = false;
  call_state.stop = stop;
  metarel_leave_stack();
}

void count_step() {
  if (--call_state.steps_left < 0) [[unlikely]] {
    run_out_of_steps();
  }
}

void count_steps(std::size_t count) {
  call_state.steps_left -= static_cast<std::int64_t>(count);
  if (call_state.steps_left < 0) [[unlikely]] {
    run_out_of_steps();
  }
}

void count_sleep(double seconds) {
  constexpr double steps_a_second = 1e9 / nanoseconds_a_step;
  constexpr double least_steps = 100;
  const double steps =
      call_state.initialising ? least_steps : std::max(seconds * steps_a_second, least_steps);
  if (steps >= static_cast<double>(call_state.steps_left)) {
    call_state.steps_left = 0;
    stop_call({Ending::timed_out, "sleeps"});
  }
  call_state.steps_left -= static_cast<std::int64_t>(steps);
}

} // namespace metarel::runner
