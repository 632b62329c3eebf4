#include "runner/guard/system_calls.h"

#include "core/descriptor.h"
#include "core/error.h"
#include "runner/guard/guarded_call.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <memory>
#include <span>
#include <vector>

namespace metarel::runner {
namespace {

// clang-format off
constexpr std::array harmless_calls{
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_lseek, SYS_close, SYS_dup,
    SYS_stat, SYS_fstat, SYS_lstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_access,
    SYS_faccessat, SYS_faccessat2, SYS_readlink, SYS_readlinkat, SYS_getcwd, SYS_getdents64,
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise,
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_time, SYS_times, SYS_getrusage,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_getcpu, SYS_sched_getaffinity, SYS_sched_yield,
    SYS_rt_sigreturn, SYS_exit};

/// These would disarm the guards, or matter only outside the process. They succeed and do nothing.
constexpr std::array ignored_calls{
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_sigaltstack, SYS_setitimer, SYS_alarm, SYS_dup2,
    SYS_dup3, SYS_close_range, SYS_fsync, SYS_fdatasync, SYS_sched_setaffinity, SYS_mbind,
    SYS_mlock, SYS_munlock};

constexpr std::array waiting_calls{
    SYS_pause, SYS_futex, SYS_poll, SYS_ppoll, SYS_select, SYS_pselect6, SYS_wait4, SYS_waitid,
    SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_epoll_wait, SYS_epoll_pwait, SYS_flock};

constexpr std::array process_calls{
    SYS_fork, SYS_vfork, SYS_clone, SYS_clone3, SYS_execve, SYS_execveat, SYS_pipe, SYS_pipe2};

constexpr std::array network_calls{
    SYS_socket, SYS_socketpair, SYS_connect, SYS_bind, SYS_listen, SYS_sendto, SYS_sendmsg};

constexpr std::array file_calls{
    SYS_open, SYS_openat, SYS_openat2, SYS_creat, SYS_unlink, SYS_unlinkat, SYS_rename,
    SYS_renameat, SYS_renameat2, SYS_mkdir, SYS_mkdirat, SYS_rmdir, SYS_truncate, SYS_ftruncate,
    SYS_link, SYS_linkat, SYS_symlink, SYS_symlinkat, SYS_chmod, SYS_fchmod, SYS_fchmodat,
    SYS_chown, SYS_fchown, SYS_lchown, SYS_fchownat, SYS_utime, SYS_utimes, SYS_utimensat,
    SYS_mknod, SYS_mknodat};
// clang-format on

bool is_among(std::span<const int> numbers, long number) {
  return std::ranges::find(numbers, number) != numbers.end();
}

void require_filter(int result) {
  if (result < 0) {
    throw UserError(fmt::format(
        "cannot confine the code under test with seccomp ({}), so it is not run. Use a Linux "
        "kernel or container that allows seccomp filters, or use `metarel predict`.",
        std::strerror(-result)));
  }
}

void add_rules(scmp_filter_ctx filter) {
  const auto add = [&](std::uint32_t action, int number) {
    require_filter(seccomp_rule_add_array(filter, action, number, 0, nullptr));
  };
  const auto allow_if = [&](int number, const scmp_arg_cmp& condition) {
    require_filter(seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, number, 1, &condition));
  };
  for (const int number : harmless_calls) {
    add(SCMP_ACT_ALLOW, number);
  }
  for (const int number : ignored_calls) {
    add(SCMP_ACT_ERRNO(0), number);
  }
  add(SCMP_ACT_ERRNO(ENOTTY), SYS_ioctl);
  constexpr scmp_datum_t changing = O_ACCMODE | O_CREAT | O_TRUNC;
  allow_if(SYS_open, {1, SCMP_CMP_MASKED_EQ, changing, O_RDONLY});
  allow_if(SYS_openat, {2, SCMP_CMP_MASKED_EQ, changing, O_RDONLY});
  allow_if(SYS_fcntl, {1, SCMP_CMP_LE, F_GETFL, 0});
  allow_if(SYS_futex, {1, SCMP_CMP_MASKED_EQ, FUTEX_PRIVATE_FLAG - 1, FUTEX_WAKE});
  allow_if(SYS_prlimit64, {2, SCMP_CMP_EQ, 0, 0});
}

long pretend_to_sleep(long long duration) {
  const auto* const time = reinterpret_cast<const timespec*>(duration);
  count_sleep(static_cast<double>(time->tv_sec) + (static_cast<double>(time->tv_nsec) * 1e-9));
  return 0;
}

Stop stop_for_signal(long long process, long long signal) {
  if (process != getpid()) {
    return {Ending::denied, "tries to signal another process"};
  }
  return signal == SIGABRT ? Stop{Ending::aborted, "aborts"}
                           : Stop{Ending::crashed, "raises a signal"};
}

} // namespace

SystemCallFilter::SystemCallFilter() {
  const std::unique_ptr<void, void (*)(void*)> filter(seccomp_init(SCMP_ACT_TRAP), seccomp_release);
  require_filter(filter ? 0 : -ENOMEM);
  add_rules(filter.get());
  const Descriptor file(memfd_create("filter", MFD_CLOEXEC));
  require_filter(file.is_open() ? seccomp_export_bpf(filter.get(), file.get()) : -errno);
  require_filter(lseek(file.get(), 0, SEEK_SET) == 0 && file.read_all(program_) ? 0 : -errno);
}

void SystemCallFilter::install() const {
  std::vector<sock_filter> instructions(program_.size() / sizeof(sock_filter));
  std::memcpy(instructions.data(), program_.data(), instructions.size() * sizeof(sock_filter));
  const sock_fprog program{static_cast<unsigned short>(instructions.size()), instructions.data()};
  // Without the flag, older kernels also turn on mitigations that slow all computing down.
  const bool installed = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                         (syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                  SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program) == 0 ||
                          prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0);
  require_filter(installed ? 0 : -errno);
}

long answer_refused(const SystemCall& call) {
  switch (call.number) {
  case SYS_nanosleep:
    return pretend_to_sleep(call.arguments[0]);
  case SYS_clock_nanosleep:
    return pretend_to_sleep(call.arguments[2]);
  case SYS_exit_group:
    stop_call({Ending::exited, "calls exit"});
  case SYS_kill:
    stop_call(stop_for_signal(call.arguments[0], call.arguments[1]));
  case SYS_tgkill:
    stop_call(stop_for_signal(call.arguments[0], call.arguments[2]));
  default:
    break;
  }
  if (is_among(waiting_calls, call.number)) {
    stop_call({Ending::timed_out, "waits for something that cannot happen here"});
  }
  if (call_state.initialising) {
    return -EACCES;
  }
  if (is_among(process_calls, call.number)) {
    stop_call({Ending::denied, "tries to start a process or thread"});
  }
  if (is_among(network_calls, call.number)) {
    stop_call({Ending::denied, "tries to use the network"});
  }
  if (is_among(file_calls, call.number)) {
    stop_call({Ending::denied, "tries to change a file"});
  }
  char* const name =
      seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, static_cast<int>(call.number));
  std::snprintf(call_state.text.data(), call_state.text.size(),
                "tries the system call %s, which is not allowed here",
                name == nullptr ? "of an unknown number" : name);
  std::free(name);
  stop_call({Ending::denied, call_state.text.data()});
}

} // namespace metarel::runner
