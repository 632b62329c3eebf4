#include "extractor/project/compile/launcher.h"

#include "core/error.h"
#include "core/lists.h"
#include "embedded/frontend.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

namespace metarel::extractor {
namespace {

/// A server pays off only after a few compilers.
constexpr unsigned compilers_before_server = 2;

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

std::pair<Descriptor, Descriptor> both_ends(int result, const std::array<int, 2>& ends) {
  if (result != 0) {
    throw_no_room(errno);
  }
  const Descriptor first(ends[0]);
  const Descriptor second(ends[1]);
  return {above_standard(first), above_standard(second)};
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  auto pointers = mapped(words, [](std::string& word) { return word.data(); });
  pointers.push_back(nullptr);
  return pointers;
}

/// Returns only on failure, with the cause.
int become_compiler(char* const* words, char* const* environment, const GivenDescriptors& given,
                    const char* directory) {
  if (set_up_compiler(given, directory)) {
    execvpe(words[0], words, environment);
  }
  return errno;
}

/// A fork would copy the page tables of all the bitcode so far.
[[gnu::noinline]] pid_t spawn_compiler(char* const* words, char* const* environment,
                                       const GivenDescriptors& given, const char* directory) {
  volatile int error = 0;
  // NOLINTNEXTLINE(bugprone-unsafe-functions): posix_spawn cannot set up the lifeline.
  const pid_t process = vfork();
  if (process == 0) {
    error = become_compiler(words, environment, given, directory);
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

} // namespace

std::string compiler_path() {
  if (const char* chosen = std::getenv("METAREL_CLANG"); chosen != nullptr && *chosen != '\0') {
    const std::string name = chosen;
    return name.find('/') == std::string::npos ? name : std::filesystem::absolute(name).string();
  }
  return access(METAREL_CLANG_PATH, X_OK) == 0 ? METAREL_CLANG_PATH : "clang-19";
}

std::pair<Descriptor, Descriptor> new_pipe() {
  std::array ends{-1, -1};
  return both_ends(pipe2(ends.data(), O_CLOEXEC), ends);
}

Descriptor memory_file(std::string_view content) {
  Descriptor file = above_standard(Descriptor(memfd_create("metarel", MFD_CLOEXEC)));
  if (!file.write_all(content) || lseek(file.get(), 0, SEEK_SET) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot fill a file in memory");
  }
  return file;
}

std::string content_of(const Descriptor& file) {
  std::string content;
  if (lseek(file.get(), 0, SEEK_SET) != 0 || !file.read_all(content)) {
    throw std::system_error(errno, std::generic_category(), "cannot read a file in memory");
  }
  return content;
}

Launcher::Launcher() : plugin_(memory_file(embedded::frontend())) {}

pid_t Launcher::start(std::vector<std::string> words, const GivenDescriptors& given,
                      const std::string& directory, bool runs_plugin) {
  // The server's forks all have the plugin.
  if (!runs_plugin) {
    return spawn_compiler(pointers_to(words).data(), environ, given, directory.c_str());
  }
  // Any other may be a script, which has to see each call.
  if (started_++ == compilers_before_server && words.front() == METAREL_CLANG_PATH) {
    start_server();
  }
  if (const pid_t process = server_ == 0 ? -1 : order(words, given, directory); process > 0) {
    setpgid(process, process);
    return process;
  }
  // Where processes are scarce, it has to make room.
  end_server();
  return spawn_compiler(pointers_to(words).data(), environ, given, directory.c_str());
}

void Launcher::start_server() {
  std::array ends{-1, -1};
  auto [socket, socket_given] =
      both_ends(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), ends);
  auto [lifeline_given, lifeline] = new_pipe();
  const Descriptor unread = memory_file();
  std::vector<std::string> words{METAREL_CLANG_PATH, "--version"};
  std::vector<std::string> environment;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    environment.emplace_back(*variable);
  }
  // Otherwise each fork looks the symbols up again.
  environment.emplace_back("LD_BIND_NOW=1");
  // The loader heeds the last.
  const char* const preloaded = std::getenv("LD_PRELOAD");
  environment.push_back(fmt::format("LD_PRELOAD=/proc/self/fd/{} {}", plugin_descriptor,
                                    preloaded == nullptr ? "" : preloaded));
  server_ = spawn_compiler(pointers_to(words).data(), pointers_to(environment).data(),
                           {socket_given.get(), unread.get(), unread.get(), unread.get(),
                            unread.get(), plugin_.get(), lifeline_given.get()},
                           "");
  socket_ = std::move(socket);
  lifeline_ = std::move(lifeline);
}

void Launcher::end_server() {
  socket_.close();
  lifeline_.close();
  if (server_ != 0) {
    waitpid(std::exchange(server_, 0), nullptr, 0);
  }
}

pid_t Launcher::order(const std::vector<std::string>& words, const GivenDescriptors& given,
                      const std::string& directory) const {
  std::string text = directory + '\0';
  for (const std::string& word : words) {
    text += word + '\0';
  }
  const Descriptor file = memory_file(text);
  pid_t process = -1;
  return send_order(socket_.get(), {given, file.get()}) &&
                 read(socket_.get(), &process, sizeof process) > 0
             ? process
             : -1;
}

} // namespace metarel::extractor
