#include "runner/process_pool.h"

#include "core/error.h"
#include "core/lists.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <list>
#include <optional>
#include <system_error>
#include <utility>
#include <variant>
#include <vector>

namespace metarel::runner {
namespace {

using Clock = std::chrono::steady_clock;

/// The last frame of a job says how it ended.
struct FrameHeader {
  std::uint64_t size : 48;
  bool is_last : 8;
  JobEnding ending : 8;
};

void send_frame(const Descriptor& pipe, std::optional<JobEnding> ending, std::string_view content) {
  const FrameHeader header{content.size() & ((1ULL << 48U) - 1), ending.has_value(),
                           ending.value_or(JobEnding::finished)};
  std::string frame(reinterpret_cast<const char*>(&header), sizeof header);
  frame += content;
  if (!pipe.write_all(frame)) {
    _exit(1); // Nobody is listening.
  }
}

[[noreturn]] void throw_errno(const char* what) {
  throw MachineError(
      fmt::format("{}: {}. Raise the limits on processes, open files and memory that "
                  "`ulimit -a` shows, or use fewer --jobs.",
                  what, std::generic_category().message(errno)));
}

void set_soft_limit(__rlimit_resource resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

[[noreturn]] void become_job(const Jobs& jobs, std::size_t job, pid_t parent,
                             const Descriptor& pipe) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) {
    _exit(1);
  }
  const auto seconds = static_cast<rlim_t>(jobs.limits.processor_time.count());
  set_soft_limit(RLIMIT_CPU, seconds == 0 ? RLIM_INFINITY : seconds);
  set_soft_limit(RLIMIT_CORE, 0);
  try {
    jobs.work(job, Channel(pipe));
    send_frame(pipe, JobEnding::finished, "");
  } catch (const UserError& error) {
    send_frame(pipe, JobEnding::refused, error.what());
  } catch (const MachineError& error) {
    send_frame(pipe, JobEnding::starved, error.what());
  } catch (const std::bad_alloc&) {
    send_frame(pipe, JobEnding::starved,
               "out of memory. Raise the limit that `ulimit -v` shows, or use fewer --jobs.");
  } catch (const std::exception& error) {
    send_frame(pipe, JobEnding::threw, error.what());
  } catch (...) {
    send_frame(pipe, JobEnding::threw, "an unknown exception");
  }
  _exit(0);
}

JobExit exit_from_status(int status) {
  // A sandbox cannot raise a signal, so it exits as a shell would report one.
  constexpr int shell_signal_base = 128;
  const int signal =
      WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - shell_signal_base;
  if (signal == SIGXCPU) {
    return {JobEnding::timed_out, "ran out of processor time"};
  }
  if (signal > 0 && signal < NSIG) {
    return {JobEnding::died, fmt::format("was ended by a signal ({})", strsignal(signal))};
  }
  return {JobEnding::died, fmt::format("exited with code {}", WEXITSTATUS(status))};
}

int reap(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

/// One `ProcessPool::run`. Its first job works in the place of the waiting caller, and each further
/// one holds a token.
class Batch {
public:
  Batch(const Jobs& jobs, int tokens) : jobs_(jobs), tokens_(tokens) {}
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch() {
    for (const Worker& worker : workers_) {
      kill(worker.process, SIGKILL);
      reap(worker.process);
    }
    workers_.clear();
    return_spare_tokens();
  }

  void run() {
    while (true) {
      while (next_ < jobs_.count && (workers_.size() <= held_ || take_token()) && start_next()) {
      }
      return_spare_tokens();
      if (next_ == jobs_.count || Clock::now() - last_delivery_ > longest_delay) {
        deliver();
      }
      if (workers_.empty()) {
        return;
      }
      wait();
    }
  }

private:
  /// After each fork, every page that the callbacks write faults anew. So while jobs are left to
  /// start, the callbacks are put off and then run together.
  static constexpr std::chrono::milliseconds longest_delay{250};

  struct Event {
    std::size_t job = 0;
    std::variant<std::string, JobExit> content;
  };

  struct Worker {
    std::size_t job = 0;
    pid_t process = 0;
    Descriptor pipe;
    std::string received;
    Clock::duration age{};
    std::optional<JobExit> exit;
  };

  void deliver() {
    for (Event& event : std::exchange(events_, {})) {
      if (auto* const message = std::get_if<std::string>(&event.content)) {
        jobs_.on_message(event.job, std::move(*message));
      } else {
        jobs_.on_exit(event.job, std::get<JobExit>(event.content));
      }
    }
    last_delivery_ = Clock::now();
  }

  bool take_token() {
    eventfd_t token = 0;
    const bool taken = eventfd_read(tokens_, &token) == 0;
    held_ += taken ? 1 : 0;
    return taken;
  }

  void return_spare_tokens() {
    const std::size_t needed = std::max<std::size_t>(workers_.size(), 1) - 1;
    if (held_ > needed) {
      eventfd_write(tokens_, held_ - needed);
      held_ = needed;
    }
  }

  /// False if the system has no room for it until another job ends.
  bool start_next() {
    std::array ends{-1, -1};
    const bool piped = pipe2(ends.data(), O_CLOEXEC) == 0;
    Descriptor reader(ends[0]);
    const Descriptor writer(ends[1]);
    const pid_t parent = getpid();
    const pid_t process = piped ? fork() : -1;
    if (process == 0) {
      reader.close();
      for (Worker& sibling : workers_) {
        sibling.pipe.close();
      }
      become_job(jobs_, next_, parent, writer);
    }
    if (process < 0 && workers_.empty()) {
      throw_errno("cannot start a worker process");
    }
    starved_ = process < 0;
    if (!starved_) {
      workers_.push_back({.job = next_++, .process = process, .pipe = std::move(reader)});
    }
    return !starved_;
  }

  void wait() {
    constexpr std::chrono::milliseconds tick{250};
    auto watched = mapped(
        workers_, [&](const Worker& worker) { return pollfd{worker.pipe.get(), POLLIN, 0}; });
    if (next_ < jobs_.count && !starved_) {
      watched.push_back({tokens_, POLLIN, 0});
    }
    const Clock::time_point before = Clock::now();
    if (poll(watched.data(), watched.size(), tick.count()) < 0 && errno != EINTR) {
      throw_errno("cannot wait for a worker process");
    }
    // Time spent suspended, as by Ctrl-Z, does not count.
    const auto waited = std::min<Clock::duration>(Clock::now() - before, 2 * tick);
    auto event = watched.begin();
    for (auto worker = workers_.begin(); worker != workers_.end(); ++event) {
      if (event->revents == 0 || receive(*worker)) {
        grow_older(*worker++, waited);
      } else {
        finish(worker++);
      }
    }
  }

  void grow_older(Worker& worker, Clock::duration waited) const {
    worker.age += waited;
    if (jobs_.limits.wall_time.count() > 0 && worker.age > jobs_.limits.wall_time && !worker.exit) {
      worker.exit = JobExit{JobEnding::timed_out, "ran out of time"};
      kill(worker.process, SIGKILL);
    }
  }

  /// False at the end of the stream.
  bool receive(Worker& worker) {
    std::array<char, 1U << 16U> chunk;
    const ssize_t count = read(worker.pipe.get(), chunk.data(), chunk.size());
    if (count <= 0) {
      return count < 0 && errno == EINTR;
    }
    worker.received.append(chunk.data(), static_cast<std::size_t>(count));
    std::string_view rest = worker.received;
    for (FrameHeader header{}; rest.size() >= sizeof header;) {
      std::memcpy(&header, rest.data(), sizeof header);
      if (rest.size() - sizeof header < header.size) {
        break;
      }
      std::string content(rest.substr(sizeof header, header.size));
      rest.remove_prefix(sizeof header + header.size);
      if (header.is_last) {
        worker.exit = JobExit{header.ending, std::move(content)};
      } else if (jobs_.on_message) {
        events_.push_back({worker.job, std::move(content)});
      }
    }
    worker.received.erase(0, worker.received.size() - rest.size());
    return true;
  }

  void finish(std::list<Worker>::iterator worker) {
    const JobExit exit = worker->exit.value_or(exit_from_status(reap(worker->process)));
    const std::size_t job = worker->job;
    workers_.erase(worker);
    if (jobs_.on_exit) {
      events_.push_back({job, exit});
    }
  }

  const Jobs& jobs_;
  int tokens_;
  std::size_t held_ = 0;
  std::size_t next_ = 0;
  bool starved_ = false;
  std::list<Worker> workers_;
  std::vector<Event> events_;
  Clock::time_point last_delivery_ = Clock::now();
};

} // namespace

std::string JobExit::failure() const {
  switch (ending) {
  case JobEnding::refused:
  case JobEnding::starved:
    return detail;
  case JobEnding::threw:
    return detail + ". This is a fault in metarel: please report it.";
  default:
    return fmt::format("a worker process {}. Unless the machine ran short of memory or time, this "
                       "is a fault in metarel: please report it.",
                       detail);
  }
}

void Channel::send(std::string_view message) const { send_frame(pipe_, std::nullopt, message); }

ProcessPool::ProcessPool(unsigned width)
    : tokens_(eventfd(std::max(width, 1U) - 1, EFD_SEMAPHORE | EFD_NONBLOCK | EFD_CLOEXEC)) {
  if (!tokens_.is_open()) {
    throw_errno("cannot make a pool of worker processes");
  }
}

void ProcessPool::run(const Jobs& jobs) const { Batch(jobs, tokens_.get()).run(); }

} // namespace metarel::runner
