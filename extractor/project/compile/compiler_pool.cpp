#include "extractor/project/compile/compiler_pool.h"

#include "core/error.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace metarel::extractor {
namespace {

constexpr int dependency_descriptor = 3;
constexpr std::size_t most_diagnostic_bytes = 1U << 16U;

std::string compiler_path() {
  if (const char* chosen = std::getenv("METAREL_CLANG"); chosen != nullptr && *chosen != '\0') {
    const std::string name = chosen;
    return name.find('/') == std::string::npos ? name : std::filesystem::absolute(name).string();
  }
  return access(METAREL_CLANG_PATH, X_OK) == 0 ? METAREL_CLANG_PATH : "clang-19";
}

/// Moves a descriptor above those that the compiler is given, so that none overwrites another.
Descriptor above_standard(int descriptor) {
  const Descriptor original(descriptor);
  Descriptor moved(
      original.is_open() ? fcntl(original.get(), F_DUPFD_CLOEXEC, dependency_descriptor + 1) : -1);
  if (!moved.is_open()) {
    throw UserError(fmt::format("cannot start the compiler: {}. Try a lower --jobs.",
                                std::generic_category().message(errno)));
  }
  return moved;
}

Descriptor memory_file(std::string_view content = {}) {
  Descriptor file = above_standard(memfd_create("metarel", MFD_CLOEXEC));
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

/// The prerequisites in a rule of a Makefile, as clang escapes them.
std::vector<std::string> prerequisites_in(std::string_view rule) {
  std::vector<std::string> files(1);
  for (std::size_t at = rule.find(':') + 1; at < rule.size(); ++at) {
    const char next = at + 1 < rule.size() ? rule[at + 1] : '\0';
    if ((rule[at] == '\\' && (next == ' ' || next == '#')) || (rule[at] == '$' && next == '$')) {
      files.back() += rule[++at];
    } else if (rule[at] == ' ' || rule[at] == '\n' || (rule[at] == '\\' && next == '\n')) {
      files.emplace_back();
    } else {
      files.back() += rule[at];
    }
  }
  std::erase(files, "");
  return files;
}

} // namespace

CompilerPool::CompilerPool(unsigned jobs) : jobs_(std::max(jobs, 1U)) {}

CompilerPool::~CompilerPool() {
  for (const Running& running : running_) {
    kill(running.process, SIGKILL);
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
    running_.push_back(start(std::move(waiting_.front())));
  }
}

CompilerPool::Running CompilerPool::start(Waiting waiting) {
  const CompilerCall call = waiting.planner();
  std::array<int, 2> ends{-1, -1};
  const bool piped = pipe2(ends.data(), O_CLOEXEC) == 0;
  Running running{.bitcode = memory_file(),
                  .dependencies = memory_file(),
                  .messages = above_standard(piped ? ends[0] : -1),
                  .handler = std::move(waiting.handler)};
  const Descriptor messages = above_standard(ends[1]);
  const Descriptor input = memory_file(call.standard_input);

  std::vector<std::string> words{compiler_path(),
                                 "-c",
                                 "-emit-llvm",
                                 "-o",
                                 "-",
                                 "-MMD",
                                 "-MT",
                                 "x",
                                 "-MF",
                                 fmt::format("/proc/self/fd/{}", dependency_descriptor)};
  words.insert(words.end(), call.arguments.begin(), call.arguments.end());
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, running.bitcode.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, messages.get(), STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, running.dependencies.get(), dependency_descriptor);
  if (!call.directory.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, call.directory.c_str());
  }
  const int error =
      posix_spawnp(&running.process, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw UserError(fmt::format(
        "cannot run the compiler {}: {}. Install clang-19, or set METAREL_CLANG to its path.",
        words[0], std::generic_category().message(error)));
  }
  return running;
}

CompilerPool::Running CompilerPool::wait_for_one() {
  while (true) {
    std::vector<pollfd> pipes;
    pipes.reserve(running_.size());
    for (const Running& running : running_) {
      pipes.push_back({running.messages.get(), POLLIN, 0});
    }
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
  if (WIFSIGNALED(status)) {
    ended.diagnostics += fmt::format("error: signal {} ended the compiler\n", WTERMSIG(status));
  }
  if (WIFSIGNALED(status) || WEXITSTATUS(status) != 0) {
    return {.diagnostics = std::move(ended.diagnostics)};
  }
  return {.succeeded = true,
          .bitcode = memory_file_content(ended.bitcode),
          .user_files = prerequisites_in(memory_file_content(ended.dependencies))};
}

} // namespace metarel::extractor
