#include "core/files.h"

#include "core/descriptor.h"
#include "core/error.h"
#include "core/transient_path.h"
#include "core/user_text.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <random>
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

/// Holds back Ctrl-C and the like, so that they cannot come between two steps.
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
  DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;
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

/// A name in a folder that no other process has, in whichever container or on whichever machine.
fs::path draft_name_in(const fs::path& folder) {
  std::random_device random;
  return folder / fmt::format(".metarel-{:08x}{:08x}.tmp", random(), random());
}

/// A file without a name, which vanishes with the process. It is in memory where the folder's file
/// system, such as NFS, has no such files.
Descriptor open_draft(const fs::path& folder) {
  const int file = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, new_file_mode);
  return Descriptor(
      file >= 0 || errno == EACCES || errno == EROFS ? file : memfd_create("metarel", MFD_CLOEXEC));
}

/// Fails if the name is taken, or on another file system.
bool link_draft(const Descriptor& draft, const char* name) {
  return linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", draft.get()).c_str(), AT_FDCWD, name,
                AT_SYMLINK_FOLLOW) == 0;
}

bool copy_draft(const Descriptor& draft, const char* name, mode_t mode) {
  const Descriptor copy(open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (!copy.is_open()) {
    return false;
  }
  off_t offset = 0;
  ssize_t count = 0;
  do {
    count = sendfile(copy.get(), draft.get(), &offset, std::size_t{1} << 30U);
  } while (count > 0);
  // Only now may a network file system say that it is full.
  return count == 0 && (fsync(copy.get()) == 0 || errno == EINVAL);
}

/// Whether the path is a link in /proc that stands for an open descriptor, as /dev/stderr leads to.
bool is_descriptor_link(const fs::path& path) {
  std::error_code ignored;
  return path.native().starts_with("/proc/") && fs::is_symlink(path, ignored);
}

/// Where the path leads, even if nothing is there yet.
fs::path end_of_links(const fs::path& path) {
  constexpr int most_links = 40;
  fs::path end = fs::absolute(path);
  std::error_code error;
  for (int links = 0; links < most_links && !error; ++links) {
    end = fs::weakly_canonical(end.parent_path(), error) / end.filename();
    std::error_code ignored;
    if (!error && (!fs::is_symlink(end, ignored) || is_descriptor_link(end))) {
      return end;
    }
    end = error ? end : end.parent_path() / fs::read_symlink(end, error);
  }
  fail_to_write(path, error ? error.message() : std::generic_category().message(ELOOP));
}

} // namespace

std::string read_file(const fs::path& path, unsigned most_mebibytes) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file.is_open() || fstat(file.get(), &status) != 0) {
    fail_to_read(path);
  }
  const std::size_t limit = std::size_t{most_mebibytes} << 20U;
  const auto stated_size = static_cast<std::size_t>(status.st_size);
  std::string content;
  within_memory(path, [&] {
    content.reserve(stated_size <= limit ? stated_size : 0);
    // A pipe or a device does not tell its size.
    if (stated_size <= limit && !file.read_all(content, limit)) {
      fail_to_read(path);
    }
  });
  if (std::max(content.size(), stated_size) > limit) {
    throw UserError(fmt::format(
        "{} is larger than the limit of {} MiB. Check that it is the right file, or split it.",
        path.string(), most_mebibytes));
  }
  return content;
}

void write_file(const fs::path& path, std::string_view content) {
  write_file(path, [content](const TextSink& sink) { sink(content); });
}

void write_file(const fs::path& path, const std::function<void(const TextSink&)>& produce) {
  const fs::path destination = end_of_links(path);
  struct stat existing{};
  const bool exists = stat(destination.c_str(), &existing) == 0;
  if (exists && (!S_ISREG(existing.st_mode) || is_descriptor_link(destination))) {
    // A device, a pipe, or the log that the shell has opened as /dev/stderr, must not be replaced.
    const Descriptor stream(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    produce(sink_into(stream, path));
    return;
  }

  const fs::path folder = destination.parent_path();
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    fail_to_write(path, error.message());
  }
  const Descriptor draft = open_draft(folder);
  produce(sink_into(draft, path));
  if (link_draft(draft, destination.c_str())) {
    return;
  }

  // Only a file that has a name can take the place of another.
  const mode_t mode = exists ? existing.st_mode & ALLPERMS : new_file_mode;
  const DeferredInterrupts deferred;
  const TransientPath named(draft_name_in(folder));
  const char* const name = named.path().c_str();
  if ((!link_draft(draft, name) && !copy_draft(draft, name, mode)) ||
      (exists && chmod(name, mode) != 0) || rename(name, destination.c_str()) != 0) {
    fail_to_write(path, last_error());
  }
}

} // namespace metarel
