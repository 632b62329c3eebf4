#include "runner/guard/system_calls.h"

#include "core/descriptor.h"
#include "core/error.h"
#include "runner/guard/guarded_call.h"
#include "runner/guard/waits.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/openat2.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/timex.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace metarel::runner {
namespace {

// clang-format off
/// These read, or change only the process's own memory and descriptors. It has no child to wait for.
constexpr std::array harmless_calls{
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_preadv2, SYS_readahead, SYS_fadvise64,
    SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev, SYS_pwritev2, SYS_sendfile, SYS_lseek,
    SYS_close, SYS_dup, SYS_fstat, SYS_fstatfs, SYS_fgetxattr, SYS_flistxattr, SYS_getdents,
    SYS_getdents64, SYS_epoll_create, SYS_epoll_create1, SYS_epoll_ctl, SYS_eventfd, SYS_eventfd2,
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_mincore, SYS_msync,
    SYS_membarrier, SYS_get_mempolicy,
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_time, SYS_times, SYS_getrusage,
    SYS_getitimer, SYS_rt_sigpending, SYS_wait4, SYS_waitid,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgrp, SYS_getpgid, SYS_getsid, SYS_getuid,
    SYS_geteuid, SYS_getresuid, SYS_getgid, SYS_getegid, SYS_getresgid, SYS_getgroups, SYS_capget,
    SYS_umask, SYS_getrlimit, SYS_getpriority, SYS_ioprio_get, SYS_get_robust_list,
    SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_getcpu, SYS_sched_getaffinity, SYS_sched_getparam,
    SYS_sched_getscheduler, SYS_sched_getattr, SYS_sched_get_priority_max,
    SYS_sched_get_priority_min, SYS_sched_rr_get_interval, SYS_sched_yield,
    SYS_rt_sigreturn, SYS_exit};

/// These are harmless too, but a result that follows them depends on more than the code.
constexpr std::array path_reading_calls{
    SYS_stat, SYS_lstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_access, SYS_faccessat,
    SYS_faccessat2, SYS_readlink, SYS_readlinkat, SYS_getcwd, SYS_getxattr, SYS_lgetxattr,
    SYS_listxattr, SYS_llistxattr};

/// These are made only with arguments with which they neither wait nor change anything.
constexpr std::array vetted_calls{
    SYS_poll, SYS_select, SYS_epoll_wait, SYS_fcntl, SYS_prctl, SYS_adjtimex, SYS_clock_adjtime};

/// These would disarm the guards, or matter only outside the process. They succeed and do nothing.
constexpr std::array ignored_calls{
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_sigaltstack, SYS_setitimer, SYS_alarm, SYS_dup2,
    SYS_dup3, SYS_close_range, SYS_flock, SYS_fsync, SYS_fdatasync, SYS_sync, SYS_syncfs,
    SYS_sync_file_range, SYS_sched_setaffinity, SYS_sched_setparam, SYS_sched_setscheduler,
    SYS_sched_setattr, SYS_setpriority, SYS_ioprio_set, SYS_mbind, SYS_set_mempolicy, SYS_mlock,
    SYS_mlock2, SYS_munlock, SYS_mlockall, SYS_munlockall};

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

constexpr std::array harmless_fcntl_commands{
    F_DUPFD_CLOEXEC, F_SETFL, F_GETLK, F_OFD_GETLK, F_GETOWN, F_GETOWN_EX, F_GETSIG, F_GETLEASE,
    F_GETPIPE_SZ, F_GET_SEALS};

constexpr std::array locking_fcntl_commands{F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW};

constexpr std::array reading_prctl_options{
    PR_GET_NAME, PR_GET_DUMPABLE, PR_GET_PDEATHSIG, PR_GET_KEEPCAPS, PR_GET_SECCOMP,
    PR_GET_SECUREBITS, PR_GET_TIMERSLACK, PR_GET_TSC, PR_GET_NO_NEW_PRIVS, PR_GET_THP_DISABLE,
    PR_GET_CHILD_SUBREAPER, PR_GET_SPECULATION_CTRL, PR_CAPBSET_READ};
// clang-format on

/// As the sixth argument, which none of them has, it lets a watched call through the filter.
constexpr long long filter_pass = 0x6d65'7461'7265'6c21;
constexpr long long changing_open_flags = O_ACCMODE | O_CREAT | O_TRUNC;

bool is_among(std::span<const int> numbers, long number) {
  return std::ranges::find(numbers, number) != numbers.end();
}

void require_filter(int result) {
  if (result < 0) {
    throw MachineError(fmt::format(
        "cannot confine the code under test with seccomp ({}), so it is not run. Use a Linux "
        "kernel or container that allows seccomp filters, or use `metarel predict`.",
        std::strerror(-result)));
  }
}

void add_rules(scmp_filter_ctx filter, Refusal refusal) {
  const auto add = [&](std::uint32_t action, int number) {
    require_filter(seccomp_rule_add_array(filter, action, number, 0, nullptr));
  };
  const auto allow_if = [&](int number, const auto&... conditions) {
    const std::array all{conditions...};
    require_filter(seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, number,
                                          static_cast<unsigned>(all.size()), all.data()));
  };
  const auto equal = [](unsigned argument, scmp_datum_t value, scmp_datum_t mask = ~0ULL) {
    return scmp_arg_cmp{argument, SCMP_CMP_MASKED_EQ, mask, value};
  };
  const scmp_arg_cmp has_pass = refusal == Refusal::signal ? equal(5, filter_pass) : equal(5, 0, 0);
  for (const int number : harmless_calls) {
    add(SCMP_ACT_ALLOW, number);
  }
  for (const int number : ignored_calls) {
    add(SCMP_ACT_ERRNO(0), number);
  }
  for (const int number : path_reading_calls) {
    allow_if(number, has_pass);
  }
  add(SCMP_ACT_ERRNO(ENOTTY), SYS_ioctl);
  allow_if(SYS_openat, equal(2, O_RDONLY, changing_open_flags), has_pass);
  allow_if(SYS_futex, equal(1, FUTEX_WAKE, FUTEX_PRIVATE_FLAG - 1));
  allow_if(SYS_prlimit64, equal(2, 0));
  if (refusal == Refusal::error) {
    add(SCMP_ACT_ALLOW, SYS_exit_group);
    add(SCMP_ACT_KILL_PROCESS, SYS_tgkill);
    for (const scmp_datum_t flag : std::array<scmp_datum_t, 2>{O_WRONLY, O_RDWR}) {
      const scmp_arg_cmp writes = equal(2, flag, O_ACCMODE);
      require_filter(seccomp_rule_add_array(filter, SCMP_ACT_TRAP, SYS_openat, 1, &writes));
    }
    return;
  }
  for (const int number : vetted_calls) {
    allow_if(number, has_pass);
  }
  // Signal 0 only asks whether the process is there.
  allow_if(SYS_kill, equal(1, 0));
  allow_if(SYS_tgkill, equal(2, 0));
  // It can be neither connected nor bound. See `asks_name_cache`.
  allow_if(SYS_socket, equal(0, AF_UNIX));
}

std::string_view text_at(long long address) {
  return address == 0 ? "" : reinterpret_cast<const char*>(address);
}

/// Each way to open a file as `openat`, and any other call as it is.
SystemCall as_openat(const SystemCall& call) {
  const std::array<long long, 6>& given = call.arguments;
  if (call.number == SYS_open) {
    return {SYS_openat, {AT_FDCWD, given[0], given[1]}};
  }
  if (call.number == SYS_openat2) {
    const auto flags = static_cast<long long>(reinterpret_cast<const open_how*>(given[2])->flags);
    return {SYS_openat, {given[0], given[1], flags}};
  }
  return call;
}

bool reads_path(const SystemCall& call) {
  return call.number == SYS_openat ? (call.arguments[2] & changing_open_flags) == O_RDONLY
                                   : is_among(path_reading_calls, call.number);
}

/// This is how the C library asks about a descriptor, as `printf` does about its stream.
bool has_empty_path(const SystemCall& call) {
  return (call.number == SYS_newfstatat || call.number == SYS_statx) &&
         text_at(call.arguments[1]).empty();
}

/// `getpwuid` and its like try the name cache's socket first, and then read files.
bool asks_name_cache(const SystemCall& call) {
  const auto* const address = reinterpret_cast<const sockaddr_un*>(call.arguments[1]);
  return address->sun_family == AF_UNIX &&
         std::string_view(address->sun_path).ends_with("/run/nscd/socket");
}

/// The result of a call that its arguments make harmless.
std::optional<long> answer_if_harmless(const SystemCall& call) {
  const std::array<long long, 6>& given = call.arguments;
  const auto result_if = [](bool is_harmless, long result) {
    return is_harmless ? std::optional(result) : std::nullopt;
  };
  const auto made_if = [&](bool is_harmless) {
    return is_harmless ? std::optional(call.make()) : std::nullopt;
  };
  switch (call.number) {
  case SYS_openat:
    if (const std::string_view path = text_at(given[1]);
        path == "/dev/null" || path == "/dev/stdout" || path == "/dev/stderr") {
      return SystemCall{SYS_dup, {STDERR_FILENO}}.make();
    }
    return std::nullopt;
  case SYS_fcntl:
    // A lock would hold up other programs, and the calls in other workers.
    if (is_among(locking_fcntl_commands, given[1])) {
      return 0;
    }
    if (given[0] == call_state.channel) {
      return -EBADF;
    }
    return made_if(given[1] <= F_GETFL || is_among(harmless_fcntl_commands, given[1]));
  case SYS_prctl:
    return made_if(given[0] == PR_SET_NAME || is_among(reading_prctl_options, given[0]));
  case SYS_adjtimex:
    return made_if(reinterpret_cast<const timex*>(given[0])->modes == 0);
  case SYS_clock_adjtime:
    return made_if(reinterpret_cast<const timex*>(given[1])->modes == 0);
  case SYS_connect:
    return result_if(asks_name_cache(call), -ENOENT);
  default:
    return pretend_to_wait(call);
  }
}

Stop stop_for_signal(long long process, long long signal) {
  if (process != getpid()) {
    return {Ending::denied, "tries to signal another process"};
  }
  return signal == SIGABRT ? Stop{Ending::aborted, "aborts"}
                           : Stop{Ending::crashed, "raises a signal"};
}

} // namespace

SystemCallFilter::SystemCallFilter(Refusal refusal) {
  const std::unique_ptr<void, void (*)(void*)> filter(
      seccomp_init(refusal == Refusal::signal ? SCMP_ACT_TRAP : SCMP_ACT_ERRNO(EPERM)),
      seccomp_release);
  require_filter(filter ? 0 : -ENOMEM);
  add_rules(filter.get(), refusal);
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

long SystemCall::make() const {
  const int earlier = errno;
  const long result = syscall(number, arguments[0], arguments[1], arguments[2], arguments[3],
                              arguments[4], filter_pass);
  const int error = std::exchange(errno, earlier);
  return result == -1 ? -error : result;
}

long answer_own(const SystemCall& call) {
  const SystemCall plain = as_openat(call);
  return reads_path(plain) || call.number == SYS_fcntl ? plain.make() : -ENOSYS;
}

long answer_refused(const SystemCall& call) {
  const SystemCall plain = as_openat(call);
  if (reads_path(plain)) {
    call_state.read_surroundings |= !has_empty_path(plain);
    return plain.make();
  }
  if (const std::optional<long> result = answer_if_harmless(plain)) {
    return *result;
  }
  switch (call.number) {
  case SYS_exit_group:
    stop_call({Ending::exited, "calls exit"});
  case SYS_kill:
    stop_call(stop_for_signal(call.arguments[0], call.arguments[1]));
  case SYS_tgkill:
    stop_call(stop_for_signal(call.arguments[0], call.arguments[2]));
  default:
    break;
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
