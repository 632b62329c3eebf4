#include "core/cache.h"

#include "core/error.h"
#include "core/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <functional>
#include <vector>

namespace metarel {
namespace {

namespace fs = std::filesystem;

/// Entries are spread over folders, so that making room never has to list them all.
constexpr unsigned bucket_count = 64;
constexpr std::uintmax_t default_megabytes = 1024;
/// A bucket is trimmed whenever about this part of its limit has been added.
constexpr std::uintmax_t trims_per_fill = 8;
constexpr std::size_t slot_size = std::size_t{64} << 20U;
constexpr std::array<std::string_view, 3> extensions{".result", ".answer", ".unit"};

std::string header_of(Hash key, std::string_view bytes) {
  return fmt::format("metarel cache 1 {:016x} {:016x}\n", key,
                     std::hash<std::string_view>{}(bytes));
}

/// A wide function's result has megabytes of alike text. Empty if it fails.
std::string packed(std::string_view bytes) {
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), 1);
  frame.resize(ZSTD_isError(size) != 0 ? 0 : size);
  return frame;
}

std::optional<std::string> unpacked(std::string_view frame) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  std::string bytes(size < ZSTD_CONTENTSIZE_ERROR ? size : 0, '\0');
  return ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) == size
             ? std::optional(std::move(bytes))
             : std::nullopt;
}

std::string_view environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// The user may have named a folder that holds other files too.
bool is_entry_name(const std::string& name) {
  constexpr std::size_t digits = 2 * sizeof(Hash);
  return name.find_first_not_of("0123456789abcdef") == digits &&
         std::ranges::count(extensions, name.substr(digits)) > 0;
}

void trim_bucket(const fs::path& bucket, std::uintmax_t limit) {
  struct Entry {
    fs::file_time_type used;
    std::uintmax_t size;
    fs::path path;
  };
  std::vector<Entry> entries;
  std::error_code error;
  for (fs::directory_iterator item(bucket, error), end; !error && item != end;
       item.increment(error)) {
    std::error_code gone;
    Entry entry{item->last_write_time(gone), item->file_size(gone), item->path()};
    if (!gone && is_entry_name(entry.path.filename())) {
      entries.push_back(std::move(entry));
    }
  }
  std::ranges::sort(entries, std::greater{}, &Entry::used);
  std::uintmax_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.size;
    if (total > limit) {
      fs::remove(entry.path, error);
    }
  }
}

} // namespace

std::optional<Cache> Cache::from_environment() {
  fs::path folder = environment_value("METAREL_CACHE_DIR");
  if (folder.empty()) {
    const fs::path caches = environment_value("XDG_CACHE_HOME");
    const fs::path home = environment_value("HOME");
    folder = (caches.is_absolute() ? caches : home / ".cache") / "metarel";
    if (!folder.is_absolute()) {
      return std::nullopt;
    }
  }
  std::uint32_t megabytes = default_megabytes;
  const std::string_view size = environment_value("METAREL_CACHE_SIZE");
  const auto [end, error] = std::from_chars(size.begin(), size.end(), megabytes);
  if (!size.empty() && (error != std::errc() || end != size.end())) {
    throw UserError(fmt::format(
        "METAREL_CACHE_SIZE is \"{}\". Set it to a number of megabytes, such as 500.", size));
  }
  const std::optional<Hash> program = file_identity("/proc/self/exe");
  Cache cache;
  cache.folder_ = folder;
  cache.bucket_limit_ = (std::uintmax_t{megabytes} << 20U) / bucket_count;
  cache.program_ = program.value_or(0);
  return program ? std::optional(cache) : std::nullopt;
}

Cache Cache::in_memory(std::size_t slots) {
  Cache cache;
  cache.memory_ = std::make_shared<Descriptor>(memfd_create("metarel", MFD_CLOEXEC));
  cache.slots_ = slots;
  return cache;
}

Cache Cache::on(Shelf shelf) const {
  Cache cache = *this;
  cache.shelf_ = shelf;
  return cache;
}

fs::path Cache::path_of(Hash key) const {
  return folder_ / fmt::format("{:02}/{:016x}{}", key % bucket_count, key,
                               extensions.at(static_cast<std::size_t>(shelf_)));
}

std::string Cache::entry_at(Hash key) const {
  std::size_t size = 0;
  const auto read = [&](const Descriptor& file, off_t offset) {
    std::string entry(size, '\0');
    return pread(file.get(), entry.data(), size, offset) == std::ssize(entry) ? entry : "";
  };
  if (memory_) {
    const auto slot = static_cast<off_t>(key % slots_ * slot_size);
    const bool is_used = pread(memory_->get(), &size, sizeof size, slot) > 0 && size < slot_size;
    return is_used ? read(*memory_, slot + off_t{sizeof size}) : "";
  }
  const Descriptor file(open(path_of(key).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file.is_open() || fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode) ||
      static_cast<std::uintmax_t>(status.st_size) > bucket_limit_) {
    return {};
  }
  futimens(file.get(), nullptr);
  size = static_cast<std::size_t>(status.st_size);
  return read(file, 0);
}

std::optional<std::string> Cache::find(Hash key) const {
  key = combine(program_, key);
  std::string entry = entry_at(key);
  const std::size_t header_size = entry.find('\n') + 1;
  if (!entry.starts_with(header_of(key, std::string_view(entry).substr(header_size)))) {
    return std::nullopt;
  }
  entry.erase(0, header_size);
  return memory_ ? std::move(entry) : unpacked(entry);
}

void Cache::store(Hash key, std::string_view bytes) const {
  key = combine(program_, key);
  const std::string frame = memory_ ? "" : packed(bytes);
  bytes = memory_ ? bytes : frame;
  const std::string entry = header_of(key, bytes).append(bytes);
  if (std::size_t size = entry.size(); memory_) {
    const std::array pieces{iovec{&size, sizeof size},
                            iovec{const_cast<char*>(entry.data()), size}};
    std::ignore = pwritev(memory_->get(), pieces.data(), size + sizeof size <= slot_size ? 2 : 0,
                          static_cast<off_t>(key % slots_ * slot_size));
    return;
  }
  const fs::path path = path_of(key);
  std::error_code ignored;
  if (fs::is_other(fs::symlink_status(path, ignored)) || fs::is_symlink(path, ignored)) {
    fs::remove(path, ignored);
  }
  try {
    write_file(path, entry);
  } catch (const UserError&) {
    return;
  }
  if (scramble(key) % (bucket_limit_ / trims_per_fill + 1) < bytes.size()) {
    trim_bucket(path.parent_path(), bucket_limit_);
  }
}

std::optional<Hash> file_identity(const fs::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) {
    return std::nullopt;
  }
  return hash_text(
      fmt::format("{} {} {}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec));
}

} // namespace metarel
