#include "core/files.h"

#include "core/descriptor.h"
#include "core/error.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace metarel {
namespace {

namespace fs = std::filesystem;

constexpr mode_t new_file_mode = 0666;

std::string last_error() { return std::generic_category().message(errno); }

[[noreturn]] void fail_to_read(const fs::path& path) {
  throw UserError(fmt::format("cannot read {}: {}. Check the path and its permissions.",
                              path.string(), last_error()));
}

[[noreturn]] void fail_to_write(const fs::path& path, const std::string& cause) {
  throw UserError(fmt::format("cannot write {}: {}. Name a file in a folder that you can write to.",
                              path.string(), cause));
}

/// Holds back Ctrl-C and the like, so that no temporary file outlives the program.
class DeferredInterrupts {
public:
  DeferredInterrupts() {
    sigset_t interrupts;
    sigemptyset(&interrupts);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ}) {
      sigaddset(&interrupts, signal);
    }
    pthread_sigmask(SIG_BLOCK, &interrupts, &previous_);
  }
  DeferredInterrupts(const DeferredInterrupts&) = delete;
  DeferredInterrupts(DeferredInterrupts&&) = delete;
  DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;
  DeferredInterrupts& operator=(DeferredInterrupts&&) = delete;
  ~DeferredInterrupts() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

private:
  sigset_t previous_{};
};

TextSink sink_into(const Descriptor& file, const fs::path& path) {
  if (!file.is_open()) {
    fail_to_write(path, last_error());
  }
  return [&file, &path](std::string_view piece) {
    if (!file.write_all(piece)) {
      fail_to_write(path, last_error());
    }
  };
}

} // namespace

std::string read_file(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string content;
  if (!file.is_open() || !file.read_all(content)) {
    fail_to_read(path);
  }
  return content;
}

std::string read_file(const fs::path& path, unsigned most_mebibytes) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file.is_open() || fstat(file.get(), &status) != 0) {
    fail_to_read(path);
  }
  const std::size_t limit = std::size_t{most_mebibytes} << 20U;
  std::string content;
  std::string chunk(std::size_t{1} << 16U, '\0');
  // A pipe or a device does not tell its size.
  while (std::max(content.size(), static_cast<std::size_t>(status.st_size)) <= limit) {
    const ssize_t count = read(file.get(), chunk.data(), chunk.size());
    if (count == 0) {
      return content;
    }
    if (count > 0) {
      content.append(chunk, 0, static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      fail_to_read(path);
    }
  }
  throw UserError(fmt::format(
      "{} is larger than the limit of {} MiB. Check that it is the right file, or split it.",
      path.string(), most_mebibytes));
}

void write_file(const fs::path& path, std::string_view content) {
  write_file(path, [content](const TextSink& sink) { sink(content); });
}

void write_file(const fs::path& path, const std::function<void(const TextSink&)>& produce) {
  struct stat existing{};
  const bool exists = stat(path.c_str(), &existing) == 0;
  if (exists && !S_ISREG(existing.st_mode)) {
    // A device or a pipe, such as /dev/stdout, must not be replaced.
    const Descriptor device(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    produce(sink_into(device, path));
    return;
  }

  std::error_code error;
  const fs::path destination = fs::weakly_canonical(fs::absolute(path), error);
  if (!error) {
    fs::create_directories(destination.parent_path(), error);
  }
  if (error) {
    fail_to_write(path, error.message());
  }

  const DeferredInterrupts deferred;
  const fs::path draft = destination.parent_path() / fmt::format(".metarel-{}.tmp", gettid());
  const Descriptor file(
      open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, new_file_mode));
  try {
    produce(sink_into(file, path));
    if ((exists && fchmod(file.get(), existing.st_mode & ALLPERMS) != 0) ||
        rename(draft.c_str(), destination.c_str()) != 0) {
      fail_to_write(path, last_error());
    }
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
}

} // namespace metarel
