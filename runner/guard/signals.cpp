#include "runner/guard/signals.h"

#include "runner/guard/guarded_call.h"
#include "runner/guard/system_calls.h"

#include <sys/syscall.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <ctime>

namespace metarel::runner {
namespace {

/// The filter refuses `exit_group`, which is how libraries exit.
[[noreturn]] void end_process(long code) {
  syscall(SYS_exit, code);
  __builtin_unreachable();
}

[[noreturn]] void die_of(long signal) { end_process(128 + signal); }

greg_t* registers_of(void* context) { return static_cast<ucontext_t*>(context)->uc_mcontext.gregs; }

bool code_is(greg_t address, const char* two_bytes) {
  return std::memcmp(reinterpret_cast<const void*>(address), two_bytes, 2) == 0;
}

Stop stop_for_memory_fault(const siginfo_t& info, const greg_t* registers) {
  constexpr greg_t write_bit = 2;
  constexpr std::uintptr_t null_page = 4096;
  const auto address = reinterpret_cast<std::uintptr_t>(info.si_addr);
  Stop stop{Ending::crashed, "uses an invalid pointer", address,
            (registers[REG_ERR] & write_bit) != 0};
  const std::uintptr_t stack_bottom = address_map::stack_top - address_map::stack_size;
  if (info.si_code == SI_KERNEL) {
    stop.phrase = "uses an invalid or misaligned pointer";
  } else if (address < null_page) {
    stop.phrase = "uses a null pointer";
  } else if (address - address_map::buffers < address_map::buffer_count * address_map::zone_size) {
    stop.ending = Ending::out_of_bounds;
    stop.phrase = "";
  } else if (Heap::holds(address)) {
    stop.ending = Ending::out_of_bounds;
    stop.phrase = "outside a block that it allocated";
  } else if (address - address_map::unresolved < address_map::zone_size * 8) {
    stop.ending = Ending::unresolved;
  } else if (static_cast<std::uintptr_t>(registers[REG_RSP]) < stack_bottom + null_page) {
    stop.phrase = "overflows the stack";
  }
  return stop;
}

void on_fault(int signal, siginfo_t* info, void* context) {
  if (!call_state.running) {
    die_of(signal);
  }
  const greg_t* const registers = registers_of(context);
  switch (signal) {
  case SIGFPE:
    stop_call({Ending::crashed, info->si_code == FPE_INTDIV ? "divides an integer by zero"
                                                            : "raises a floating-point exception"});
  case SIGILL:
    if (!code_is(registers[REG_RIP], "\x0f\x0b") && !code_is(registers[REG_RIP], "\x67\x0f")) {
      stop_call({Ending::crashed, "uses an instruction that this processor lacks"});
    }
    [[fallthrough]];
  case SIGTRAP:
    stop_call({Ending::aborted, "reaches a trap or unreachable code"});
  default:
    stop_call(stop_for_memory_fault(*info, registers));
  }
}

void on_refused_system_call(int /*signal*/, siginfo_t* info, void* context) {
  greg_t* const registers = registers_of(context);
  const SystemCall call{info->si_syscall,
                        {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX],
                         registers[REG_R10], registers[REG_R8], registers[REG_R9]}};
  if (call_state.running) {
    registers[REG_RAX] = answer_refused(call);
  } else if (call.number == SYS_exit_group) {
    end_process(call.arguments[0]);
  } else if (call.number == SYS_tgkill) {
    die_of(call.arguments[2]);
  } else {
    registers[REG_RAX] = answer_own(call);
  }
}

double processor_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) * 1e-9);
}

/// The backstop for what counts no steps: libraries, inline assembly and blocking reads. It goes by
/// processor time, so a busy machine changes nothing.
void on_tick(int /*signal*/, siginfo_t* /*info*/, void* context) {
  constexpr double least_seconds = 0.25;
  constexpr double seconds_a_step = 20e-9;
  // Code that does count its steps runs out of them first, even on a slow or busy machine.
  constexpr double seconds_a_spent_step = 200e-9;
  static std::uint32_t watched_call = 0;
  static double watched_since = 0;
  if (!call_state.running) {
    return;
  }
  const greg_t* const registers = registers_of(context);
  if (registers[REG_RAX] == -EINTR && code_is(registers[REG_RIP] - 2, "\x0f\x05")) {
    stop_call({.ending = Ending::timed_out, .phrase = "waits for input", .by_clock = true});
  }
  const double now = processor_seconds();
  if (watched_call != call_state.serial) {
    watched_call = call_state.serial;
    watched_since = now;
  }
  const auto budget = static_cast<double>(call_state.step_budget);
  const double spent = budget - static_cast<double>(call_state.steps_left);
  if (now - watched_since >
      least_seconds + (seconds_a_step * budget) + (seconds_a_spent_step * spent)) {
    stop_call({.ending = Ending::timed_out, .phrase = "does not finish in time", .by_clock = true});
  }
}

/// Runs first when a library calls `exit`, before any of metarel's own objects is destroyed.
void on_library_exit() {
  if (call_state.running) {
    std::atexit(on_library_exit);
    stop_call({Ending::exited, "calls exit"});
  }
}

void handle(int signal, void (*handler)(int, siginfo_t*, void*)) {
  struct sigaction action{};
  action.sa_sigaction = handler;
  // Handlers leave by a jump, so they must not have blocked anything.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  sigaction(signal, &action, nullptr);
}

} // namespace

void catch_signals() {
  constexpr std::size_t handler_stack_size = std::size_t{1} << 18U;
  constexpr std::uintptr_t handler_stack = address_map::marks - (2 * handler_stack_size);
  address_map::map(handler_stack, handler_stack_size);
  const stack_t stack{reinterpret_cast<void*>(handler_stack), 0, handler_stack_size};
  sigaltstack(&stack, nullptr);

  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP}) {
    handle(signal, on_fault);
  }
  handle(SIGSYS, on_refused_system_call);
  handle(SIGALRM, on_tick);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  std::atexit(on_library_exit);

  constexpr timeval tick{0, 50'000};
  constexpr itimerval timer{tick, tick};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

} // namespace metarel::runner
