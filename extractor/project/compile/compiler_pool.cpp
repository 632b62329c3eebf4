#include "extractor/project/compile/compiler_pool.h"

#include "core/error.h"
#include "core/lists.h"
#include "embedded/frontend.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <utility>

namespace metarel::extractor {
namespace {

constexpr int plugin_descriptor = report_descriptor + 1;
constexpr int lifeline_descriptor = plugin_descriptor + 1;
constexpr std::size_t most_diagnostic_bytes = 1U << 16U;

std::string compiler_path() {
  if (const char* chosen = std::getenv("METAREL_CLANG"); chosen != nullptr && *chosen != '\0') {
    const std::string name = chosen;
    return name.find('/') == std::string::npos ? name : std::filesystem::absolute(name).string();
  }
  return access(METAREL_CLANG_PATH, X_OK) == 0 ? METAREL_CLANG_PATH : "clang-19";
}

[[noreturn]] void throw_no_room(int error) {
  const char* const limit = error == EAGAIN   ? "processes (`ulimit -u`)"
                            : error == ENOMEM ? "memory (`ulimit -v`)"
                                              : "open files (`ulimit -n`)";
  throw MachineError(
      fmt::format("cannot start a process for the compiler: {}. Raise the limit on {}.",
                  std::generic_category().message(error), limit));
}

/// Moves a descriptor above those that the compiler is given, so that none overwrites another.
Descriptor above_standard(const Descriptor& original) {
  Descriptor moved(
      original.is_open() ? fcntl(original.get(), F_DUPFD_CLOEXEC, lifeline_descriptor + 1) : -1);
  if (!moved.is_open()) {
    throw_no_room(errno);
  }
  return moved;
}

/// The end to read from, and the end to write to.
std::pair<Descriptor, Descriptor> new_pipe() {
  std::array ends{-1, -1};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw_no_room(errno);
  }
  const Descriptor reader(ends[0]);
  const Descriptor writer(ends[1]);
  return {above_standard(reader), above_standard(writer)};
}

Descriptor memory_file(std::string_view content = {}) {
  Descriptor file = above_standard(Descriptor(memfd_create("metarel", MFD_CLOEXEC)));
  if (!file.write_all(content) || lseek(file.get(), 0, SEEK_SET) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot fill a file in memory");
  }
  return file;
}

std::string memory_file_content(const Descriptor& file) {
  std::string content;
  if (lseek(file.get(), 0, SEEK_SET) != 0 || !file.read_all(content)) {
    throw std::system_error(errno, std::generic_category(), "cannot read the compiler's output");
  }
  return content;
}

/// What the compiler gets as its descriptors 0 to `lifeline_descriptor`.
using GivenDescriptors = std::array<int, lifeline_descriptor + 1>;

/// Returns only on failure, with the cause. It shares its parent's memory, and so changes none.
/// The kernel is told to kill its group when the lifeline's other end closes. Unlike
/// PR_SET_PDEATHSIG, that also ends what a wrapper script or clang's driver has started.
int become_compiler(char* const* words, const GivenDescriptors& given, const char* directory) {
  const int lifeline = given.back();
  bool is_ready = setpgid(0, 0) == 0 && fcntl(lifeline, F_SETOWN, -getpid()) == 0 &&
                  fcntl(lifeline, F_SETSIG, SIGKILL) == 0 &&
                  fcntl(lifeline, F_SETFL, O_ASYNC) == 0 &&
                  (*directory == '\0' || chdir(directory) == 0);
  for (std::size_t number = 0; number < given.size(); ++number) {
    is_ready = is_ready && dup2(given[number], static_cast<int>(number)) >= 0;
  }
  if (is_ready) {
    execvp(words[0], words);
  }
  return errno;
}

/// A fork would copy the page tables of all the bitcode so far.
[[gnu::noinline]] pid_t spawn_compiler(char* const* words, const GivenDescriptors& given,
                                       const char* directory) {
  volatile int error = 0;
  // NOLINTNEXTLINE(bugprone-unsafe-functions): posix_spawn cannot set up the lifeline.
  const pid_t process = vfork();
  if (process == 0) {
    error = become_compiler(words, given, directory);
    _exit(1);
  }
  if (process < 0) {
    throw_no_room(errno);
  }
  if (error == 0) {
    return process;
  }
  waitpid(process, nullptr, 0);
  if (error == EAGAIN || error == ENOMEM || error == EMFILE || error == ENFILE) {
    throw_no_room(error);
  }
  throw UserError(fmt::format(
      "cannot run the compiler {}: {}. Install clang-19, or set METAREL_CLANG to its path.",
      words[0], std::generic_category().message(error)));
}

/// The message in which the compiler says that it lacked memory, a process, a thread or a file.
llvm::StringRef shortage_in(llvm::StringRef diagnostics) {
  constexpr std::array signs{"LLVM ERROR: out of memory",  "std::bad_alloc'",
                             "Cannot allocate memory",     "Resource temporarily unavailable",
                             "Too many open files",        "unable to execute command",
                             "IO failure on output stream"};
  for (const llvm::StringRef line : llvm::split(diagnostics, '\n')) {
    const bool quotes_source = line.ltrim(" 0123456789").starts_with('|');
    if (!quotes_source && !line.contains("note: ") &&
        llvm::any_of(signs, [&](const char* sign) { return line.contains(sign); })) {
      return line;
    }
  }
  return {};
}

CompilerOutput output_without_plugin() {
  return {.ending = CompilerEnding::interrupted,
          .breakdown = fmt::format("the compiler {} does not run metarel's plugin. Set "
                                   "METAREL_CLANG to the clang 19 that metarel was built with.",
                                   compiler_path())};
}

/// Clang exits with 1 where it refuses the code or the flags, and in no other way.
CompilerOutput failed_output(int status, std::string diagnostics) {
  if (llvm::StringRef(diagnostics).starts_with("error: unable to load plugin")) {
    return output_without_plugin();
  }
  constexpr std::size_t longest_message = 300;
  const llvm::StringRef shortage = shortage_in(diagnostics);
  CompilerOutput output;
  const std::string how = WIFSIGNALED(status)
                              ? fmt::format("was ended by signal {} ({})", WTERMSIG(status),
                                            strsignal(WTERMSIG(status)))
                              : fmt::format("exited with code {}", WEXITSTATUS(status));
  if (shortage.empty() && llvm::StringRef(diagnostics).contains("PLEASE submit a bug")) {
    output.ending = CompilerEnding::crashed;
    output.breakdown = fmt::format("the compiler crashed on it, and {}. Leave out the code that "
                                   "clang 19 cannot compile, or the whole file.",
                                   how);
  } else if (!shortage.empty() || WIFSIGNALED(status) || WEXITSTATUS(status) != 1) {
    const llvm::StringRef said =
        shortage.empty() ? llvm::StringRef(diagnostics).trim().split('\n').first : shortage;
    output.ending = CompilerEnding::interrupted;
    output.breakdown = fmt::format(
        "the compiler {} before it had finished{}{}. Run again, with a lower --jobs or with higher "
        "limits on memory and processes.",
        how, said.empty() ? "" : ": ", said.take_front(longest_message).rtrim('.').str());
  }
  output.diagnostics = std::move(diagnostics);
  return output;
}

} // namespace

CompilerPool::CompilerPool(unsigned jobs)
    : jobs_(std::max(jobs, 1U)), plugin_(memory_file(embedded::frontend())) {}

CompilerPool::~CompilerPool() {
  for (const Running& running : running_) {
    kill(-running.process, SIGKILL);
    waitpid(running.process, nullptr, 0);
  }
}

void CompilerPool::submit(Planner planner, Handler handler) {
  waiting_.push_back({std::move(planner), std::move(handler)});
}

void CompilerPool::finish() {
  for (start_waiting_calls(); !running_.empty(); start_waiting_calls()) {
    Running ended = wait_for_one();
    CompilerOutput output = collect(ended);
    // The next compiler works while the handler does.
    start_waiting_calls();
    ended.handler(std::move(output));
  }
}

void CompilerPool::start_waiting_calls() {
  for (; !waiting_.empty() && running_.size() < jobs_; waiting_.pop_front()) {
    try {
      running_.push_back(start(waiting_.front().planner()));
    } catch (const MachineError&) {
      // There may be room when another one has ended.
      if (running_.empty()) {
        throw;
      }
      return;
    }
    running_.back().handler = std::move(waiting_.front().handler);
  }
}

CompilerPool::Running CompilerPool::start(const CompilerCall& call) {
  auto [messages, messages_given] = new_pipe();
  auto [lifeline_given, lifeline] = new_pipe();
  Running running{.bitcode = memory_file(),
                  .report = memory_file(),
                  .messages = std::move(messages),
                  .lifeline = std::move(lifeline)};
  const Descriptor input = memory_file(call.standard_input);
  const Descriptor request = memory_file(call.request ? encode(*call.request) : "");

  std::vector<std::string> words{compiler_path(), "-c", "-emit-llvm", "-o", "-"};
  if (call.request) {
    words.push_back(fmt::format("-fplugin=/proc/self/fd/{}", plugin_descriptor));
  }
  words.insert(words.end(), call.arguments.begin(), call.arguments.end());
  auto arguments = mapped(words, [&](std::string& word) { return word.data(); });
  arguments.push_back(nullptr);

  running.process =
      spawn_compiler(arguments.data(),
                     {input.get(), running.bitcode.get(), messages_given.get(), request.get(),
                      running.report.get(), plugin_.get(), lifeline_given.get()},
                     call.directory.c_str());
  if (!call.request) {
    running.report.close();
  }
  return running;
}

CompilerPool::Running CompilerPool::wait_for_one() {
  while (true) {
    auto pipes = mapped(running_, [&](const Running& running) {
      return pollfd{running.messages.get(), POLLIN, 0};
    });
    if (poll(pipes.data(), pipes.size(), -1) < 0 && errno != EINTR) {
      throw std::system_error(errno, std::generic_category(), "cannot wait for the compiler");
    }
    auto running = running_.begin();
    for (const pollfd& pipe : pipes) {
      std::array<char, 4096> chunk{};
      const ssize_t count = pipe.revents == 0 ? -1 : read(pipe.fd, chunk.data(), chunk.size());
      if (count == 0) {
        Running ended = std::move(*running);
        running_.erase(running);
        return ended;
      }
      if (count > 0 && running->diagnostics.size() < most_diagnostic_bytes) {
        running->diagnostics.append(chunk.data(), static_cast<std::size_t>(count));
      }
      ++running;
    }
  }
}

CompilerOutput CompilerPool::collect(Running& ended) {
  int status = 0;
  while (waitpid(ended.process, &status, 0) < 0 && errno == EINTR) {
  }
  CompilerOutput output =
      status == 0 ? CompilerOutput{.succeeded = true, .bitcode = memory_file_content(ended.bitcode)}
                  : failed_output(status, std::move(ended.diagnostics));
  if (ended.report.is_open() && output.ending == CompilerEnding::answered) {
    if (const std::string report = memory_file_content(ended.report); !report.empty()) {
      output.report = decode_report(report);
    } else if (output.succeeded) {
      return output_without_plugin();
    }
  }
  return output;
}

} // namespace metarel::extractor
