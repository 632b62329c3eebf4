#include "monitor/run/run.h"

#include "core/error.h"
#include "core/lists.h"
#include "core/transient_path.h"
#include "monitor/exchange/messages.h"
#include "runner/guard/system_calls.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <memory>
#include <unordered_set>

namespace metarel::monitor {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_run(std::string_view what, std::string_view remedy) {
  throw MachineError(fmt::format("cannot {}: {}. {}", what, std::strerror(errno), remedy));
}

class SharedLog {
public:
  explicit SharedLog(std::uint64_t rate) : file_(memfd_create("metarel", MFD_CLOEXEC)) {
    void* const memory =
        ftruncate(file_.get(), sizeof(Log)) != 0
            ? MAP_FAILED
            : mmap(nullptr, sizeof(Log), PROT_READ | PROT_WRITE, MAP_SHARED, file_.get(), 0);
    if (memory == MAP_FAILED) {
      refuse_run("share memory with the program",
                 "Raise the limits that `ulimit -v` and `ulimit -f` show.");
    }
    log_.reset(static_cast<Log*>(memory));
    log_->owner = getpid();
    log_->rate = rate;
    log_->filter_size = runner::SystemCallFilter(runner::Refusal::error)
                            .program()
                            .copy(log_->filter.data(), log_->filter.size());
  }

  /// By this way the program inherits no descriptor, and needs nothing in its environment.
  [[nodiscard]] std::string path() const {
    return fmt::format("/proc/{}/fd/{}", getpid(), file_.get());
  }
  [[nodiscard]] const Log& log() const { return *log_; }

private:
  struct Unmap {
    void operator()(Log* log) const { munmap(log, sizeof(Log)); }
  };

  Descriptor file_;
  std::unique_ptr<Log, Unmap> log_;
};

fs::path new_folder() {
  std::string name = fs::temp_directory_path() / "metarel-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    refuse_run("make a folder for the program", "Set TMPDIR to one that you can write to.");
  }
  return fs::absolute(name);
}

/// Returns its status. An interrupt ends only the program, so a long run can be cut short.
int execute(const fs::path& executable, const RunOrder& order) {
  std::vector<std::string> words{executable};
  append(words, order.arguments);
  std::vector<char*> pointers = mapped(words, [](std::string& word) { return word.data(); });
  pointers.push_back(nullptr);
  if (access(pointers.front(), X_OK) != 0) {
    refuse_run("run the program", "Set TMPDIR to a folder where programs may run.");
  }
  const auto on_interrupt = std::signal(SIGINT, SIG_IGN);
  const pid_t program = fork();
  if (program == 0) {
    std::signal(SIGINT, on_interrupt);
    std::signal(SIGXFSZ, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (order.diverts_output) {
      dup2(STDERR_FILENO, STDOUT_FILENO);
    }
    execv(pointers.front(), pointers.data());
    constexpr int cannot_execute = 127;
    _exit(cannot_execute);
  }
  int status = 0;
  while (program > 0 && waitpid(program, &status, 0) < 0 && errno == EINTR) {
  }
  std::signal(SIGINT, on_interrupt);
  if (program < 0) {
    refuse_run("start the program", "Raise the limit that `ulimit -u` shows.");
  }
  return status;
}

std::string failure_in(int status) {
  if (WIFSIGNALED(status)) {
    return fmt::format("was ended by signal {} ({})", WTERMSIG(status),
                       strsignal(WTERMSIG(status)));
  }
  return status == 0 ? "" : fmt::format("exited with code {}", WEXITSTATUS(status));
}

RecordedInput by_names(const Signature& signature, Values values) {
  RecordedInput input;
  for (VariableId id = 0; id < values.size(); ++id) {
    if (!values[id].elements.empty()) {
      input[signature.variables.at(id).name] = std::move(values[id]);
    }
  }
  return input;
}

void read_log(const Log& log, std::span<const Watch> watches, Run& run) {
  run.sighted.resize(watches.size());
  std::vector<std::unordered_set<std::string_view>> known(watches.size());
  for (const Log::Record* const record : log.records()) {
    const pid_t snapshot =
        record->snapshot > 0 ? run.snapshots.emplace_back(record->snapshot).process() : 0;
    if (record->site >= watches.size()) {
      continue;
    }
    Sighted& sighted = run.sighted[record->site];
    sighted.takes.insert(record->take);
    if (record->take == Take::recorded &&
        (known[record->site].insert(record->bytes()).second || snapshot != 0)) {
      sighted.inputs.push_back(
          by_names(watches[record->site].function.signature, unpacked<Values>(record->bytes())));
      sighted.snapshots.push_back(snapshot);
    }
  }
}

} // namespace

Run run_program(RunOrder order) {
  const TransientPath folder(new_folder());
  const SharedLog shared(order.rate);
  order.build.folder = folder.path();
  order.build.log_path = shared.path();
  const fs::path executable = build_executable(order.build);
  Run run{executable.filename(), failure_in(execute(executable, order))};
  read_log(shared.log(), order.build.watches, run);
  return run;
}

} // namespace metarel::monitor
