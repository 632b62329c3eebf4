#include "monitor/runtime/snapshot.h"

#include "monitor/exchange/messages.h"
#include "monitor/runtime/arena.h"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include <cfenv>
#include <csignal>
#include <cstdio>

namespace metarel::monitor {
namespace {

/// Unlike `fork`, it runs none of the program's handlers.
pid_t clone_process(unsigned long flags) {
  return static_cast<pid_t>(syscall(SYS_clone, flags | SIGCHLD, 0, 0, 0, 0));
}

/// Each buffer ends just before a page that faults.
class FencedMemory final : public engine::Memory {
public:
  void* place(const engine::Block& block) override {
    constexpr std::size_t page = 4096;
    constexpr std::size_t alignment = 64;
    const std::size_t size = (block.size + alignment - 1) / alignment * alignment;
    const std::size_t room = (size + page - 1) / page * page;
    char* const start = static_cast<char*>(
        mmap(nullptr, room + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    mprotect(start, room, PROT_READ | PROT_WRITE);
    zones_.resize(std::max(zones_.size(), block.zone + 1));
    zones_[block.zone] = {start, start + room};
    return start + room - size;
  }
  void expect(const engine::Block& /*block*/) override {}
  bool is_near(std::size_t zone, const void* address) const override {
    return zone < zones_.size() && address >= zones_[zone].first && address <= zones_[zone].second;
  }

private:
  std::vector<std::pair<const char*, const char*>> zones_;
};

/// A write to memory that is shared would reach a file or another process.
bool protect_shared_memory() {
  std::string maps;
  bool is_safe = Descriptor(open("/proc/self/maps", O_RDONLY)).read_all(maps);
  for (std::size_t line = 0; line < maps.size(); line = maps.find('\n', line) + 1) {
    char* rest = &maps[line];
    const std::uintptr_t start = std::strtoull(rest, &rest, 16);
    const std::uintptr_t end = std::strtoull(rest + 1, &rest, 16);
    if (rest[2] == 'w' && rest[4] == 's') {
      is_safe = is_safe && mprotect(reinterpret_cast<void*>(start), end - start, PROT_READ) == 0;
    }
  }
  return is_safe;
}

/// Leaves the process with /dev/null for its streams, and with both ends of its two pipes.
bool cut_off() {
  constexpr rlimit no_core{0, 0};
  std::array<int, 2> orders{};
  std::array<int, 2> outcomes{};
  closefrom(0);
  return open("/dev/null", O_RDWR) == STDIN_FILENO && dup(0) == STDOUT_FILENO &&
         dup(0) == STDERR_FILENO && pipe(orders.data()) == 0 && pipe(outcomes.data()) == 0 &&
         dup2(orders[0], orders_descriptor) >= 0 && dup2(outcomes[1], outcomes_descriptor) >= 0 &&
         setrlimit(RLIMIT_CORE, &no_core) == 0 && protect_shared_memory();
}

/// So a function that keeps a log runs on.
void open_nothing(int /*signal*/, siginfo_t* /*info*/, void* context) {
  static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RAX] = dup(STDIN_FILENO);
}

bool confine(const Log& log, const CallOptions& options) {
  // As in the sandbox, for code that counts no steps.
  const auto microseconds = static_cast<long>(250'000 + (options.step_budget / 50));
  const itimerval limit{{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
  for (int signal = 1; signal < NSIG; ++signal) {
    std::signal(signal, SIG_DFL);
  }
  struct sigaction on_open{};
  on_open.sa_sigaction = open_nothing;
  on_open.sa_flags = SA_SIGINFO;
  sigaction(SIGSYS, &on_open, nullptr);
  sigset_t none;
  sigemptyset(&none);
  const sock_fprog filter{static_cast<unsigned short>(log.filter_size / sizeof(sock_filter)),
                          reinterpret_cast<sock_filter*>(const_cast<char*>(log.filter.data()))};
  return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && sigprocmask(SIG_SETMASK, &none, nullptr) == 0 &&
         setitimer(ITIMER_REAL, &limit, nullptr) == 0 &&
         prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

/// An exception must not get as far as the program's own handlers.
// NOLINTNEXTLINE(bugprone-exception-escape)
Outcome make_call(const Site& site, const Order& order) noexcept {
  constexpr std::array roundings{FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  const Signature signature = unpacked<Tap>({site.tap, site.tap_size}).signature;
  FencedMemory memory;
  engine::Call call(signature, site.entry, site.code, memory, true);
  call.spread(order.arguments);
  call.fill();
  std::feclearexcept(FE_ALL_EXCEPT);
  std::fesetround(roundings.at(static_cast<std::size_t>(order.options.rounding)));
  call.run();
  Outcome outcome{.range_error = std::fetestexcept(FE_OVERFLOW | FE_UNDERFLOW) != 0};
  call.read();
  call.gather(order.arguments, outcome);
  return outcome;
}

Outcome outcome_of_ending(int status) {
  if (!WIFSIGNALED(status)) {
    return {.ending = Ending::exited, .detail = "calls exit"};
  }
  switch (WTERMSIG(status)) {
  case SIGALRM:
    return {.ending = Ending::timed_out, .detail = "does not finish in time"};
  case SIGSYS:
    return {.ending = Ending::aborted, .detail = "aborts"};
  default:
    return {.ending = Ending::crashed, .detail = "crashes"};
  }
}

std::string answer(const Site& site, const Log& log, std::string_view bytes) {
  std::array<int, 2> ends{-1, -1};
  const pid_t caller = pipe(ends.data()) == 0 ? clone_process(0) : -1;
  if (caller == 0) {
    // Only the pipe stays, where none of the program's descriptors is likely to have been.
    const Descriptor back(dup2(ends[1], outcomes_descriptor));
    for (int descriptor = STDERR_FILENO + 1; descriptor <= ends[1]; ++descriptor) {
      close(descriptor);
    }
    close(orders_descriptor);
    const auto order = unpacked<Order>(bytes);
    _exit(confine(log, order.options) && back.write_all(packed(make_call(site, order))) ? 0 : 1);
  }
  close(ends[1]);
  std::string outcome;
  int status = 0;
  const bool is_whole = Descriptor(ends[0]).read_all(outcome) && caller > 0 &&
                        waitpid(caller, &status, 0) == caller && status == 0;
  return is_whole && !outcome.empty() ? outcome : packed(outcome_of_ending(status));
}

// NOLINTNEXTLINE(bugprone-exception-escape)
[[noreturn]] void serve(const Site& site, const Log& log) noexcept {
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != log.owner || !cut_off()) {
    _exit(1);
  }
  std::signal(SIGCHLD, SIG_DFL);
  kill(getpid(), SIGSTOP);
  const Descriptor orders(orders_descriptor);
  const Descriptor outcomes(outcomes_descriptor);
  for (bool goes_on = true; goes_on; Arena::clear()) {
    const std::optional<std::string> order = receive_message(orders);
    goes_on = order && send_message(outcomes, answer(site, log, *order));
  }
  _exit(0);
}

} // namespace

pid_t take_snapshot(const Site& site, const Log& log) {
  // A fork of the program has another parent, which would notice.
  if (getppid() != log.owner) {
    return 0;
  }
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &before);
  const pid_t snapshot = clone_process(CLONE_PARENT);
  if (snapshot == 0) {
    serve(site, log);
  }
  sigprocmask(SIG_SETMASK, &before, nullptr);
  return std::max(snapshot, 0);
}

} // namespace metarel::monitor
