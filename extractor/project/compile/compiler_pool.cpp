#include "extractor/project/compile/compiler_pool.h"

#include "core/error.h"
#include "core/lists.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

namespace metarel::extractor {
namespace {

constexpr std::size_t most_diagnostic_bytes = 1U << 16U;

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

CompilerPool::CompilerPool(unsigned jobs, CompileCache* cache)
    : jobs_(std::max(jobs, 1U)), cache_(cache) {}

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
    if (cache_ != nullptr) {
      cache_->keep(ended.call, output);
    }
    ended.handler(std::move(output));
  }
}

void CompilerPool::start_waiting_calls() {
  while (!waiting_.empty() && running_.size() < jobs_) {
    CompilerCall call = waiting_.front().planner();
    if (auto known = cache_ == nullptr ? std::nullopt : cache_->find(call)) {
      const Handler handler = std::move(waiting_.front().handler);
      waiting_.pop_front();
      handler(std::move(*known));
      continue;
    }
    try {
      running_.push_back(start(std::move(call)));
    } catch (const MachineError&) {
      // There may be room when another one has ended.
      if (running_.empty()) {
        throw;
      }
      return;
    }
    running_.back().handler = std::move(waiting_.front().handler);
    waiting_.pop_front();
  }
}

CompilerPool::Running CompilerPool::start(CompilerCall call) {
  auto [messages, messages_given] = new_pipe();
  auto [lifeline_given, lifeline] = new_pipe();
  Running running{.bitcode = memory_file(),
                  .report = memory_file(),
                  .messages = std::move(messages),
                  .lifeline = std::move(lifeline)};
  const Descriptor input = memory_file(call.standard_input);
  const Descriptor request = memory_file(call.request ? encode(*call.request) : "");

  std::vector<std::string> words{compiler_path(), "-c", "-emit-llvm", "-o", "-"};
  if (!call.executable.empty()) {
    words = {compiler_path(), "--driver-mode=g++", "-o", call.executable};
  }
  if (call.request) {
    words.push_back(fmt::format("-fplugin=/proc/self/fd/{}", plugin_descriptor));
  }
  words.insert(words.end(), call.arguments.begin(), call.arguments.end());
  running.process =
      launcher_.start(std::move(words),
                      {input.get(), running.bitcode.get(), messages_given.get(), request.get(),
                       running.report.get(), launcher_.plugin(), lifeline_given.get()},
                      call.directory, call.request.has_value());
  if (!call.request) {
    running.report.close();
  }
  running.call = std::move(call);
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
      status == 0 ? CompilerOutput{.succeeded = true, .bitcode = content_of(ended.bitcode)}
                  : failed_output(status, std::move(ended.diagnostics));
  if (ended.report.is_open() && output.ending == CompilerEnding::answered) {
    if (const std::string report = content_of(ended.report); !report.empty()) {
      output.report = decode_report(report);
    } else if (output.succeeded) {
      return output_without_plugin();
    }
  }
  return output;
}

} // namespace metarel::extractor
