// Decides which of a program's calls are recorded.

#include "monitor/runtime/arena.h"
#include "monitor/runtime/capture.h"
#include "monitor/runtime/snapshot.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cfenv>
#include <chrono>

namespace metarel::monitor {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::nanoseconds;

/// A gate skips this small a share of what it has seen, and a function's routine recordings are
/// this far apart among its sightings. The rate limits both.
constexpr std::uint64_t gate_share = 128;
constexpr std::uint64_t routine_share = 4;
constexpr std::uint64_t most_routine_recordings = 256;
/// State that the function keeps itself shows only after its first call.
constexpr std::uint64_t first_snapshots = 3;
constexpr std::uint64_t most_snapshots_of_a_function = 48;
constexpr std::uint64_t most_snapshots = 256;
/// Up to this size, recording costs so little that the clock has no say.
constexpr float small_size = 256;
/// Recording may take this small a share of the time that has passed, and a little more.
constexpr int time_share = 40;
constexpr std::chrono::milliseconds time_for_routine(5);
constexpr std::chrono::milliseconds time_for_news(100);
/// A snapshot makes the program copy each page that it then writes.
constexpr nanoseconds time_to_copy_a_kibibyte(250);

template <class T> std::atomic_ref<T> shared(T& value) { return std::atomic_ref(value); }

class Recorder {
public:
  Recorder() {
    const int error = errno;
    const Descriptor file(open(metarel_log_path, O_RDWR | O_CLOEXEC));
    void* const memory =
        mmap(nullptr, sizeof(Log), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
    log_ = memory == MAP_FAILED ? nullptr : static_cast<Log*>(memory);
    errno = error;
  }

  [[nodiscard]] std::uint64_t gap(std::uint64_t seen, std::uint64_t share) const {
    return std::clamp<std::uint64_t>(seen / share, 1, log_ == nullptr ? UINT32_MAX : log_->rate);
  }

  /// Returns whether the call is dealt with. The program sees no trace of it.
  bool sight(Site& site, void* const* objects, float size, bool is_news) {
    if (log_ == nullptr || Arena::is_in_use() || (!is_news && !is_routine(site, size))) {
      return false;
    }
    const int error = errno;
    std::fenv_t environment;
    std::feholdexcept(&environment);
    const Clock::time_point start = Clock::now();
    const std::uint64_t earlier = shared(site.recordings)++;
    if (earlier == 0 || !is_news || size <= small_size || has_time(time_for_news)) {
      const bool wants_snapshot = is_news || earlier < first_snapshots;
      record(site, objects,
             earlier == 0 || (wants_snapshot && has_time(time_for_news - snapshot_time(site))));
    } else {
      log_->append({.site = site.number, .take = Take::held_back}, {});
    }
    spent_ += (Clock::now() - start).count();
    std::fesetenv(&environment);
    errno = error;
    return true;
  }

private:
  [[nodiscard]] bool has_time(nanoseconds extra) const {
    return nanoseconds(spent_) <= extra + ((Clock::now() - start_) / time_share);
  }

  bool is_routine(Site& site, float size) const {
    const std::uint64_t sighting = shared(site.sightings)++;
    if (sighting < shared(site.next_routine) ||
        shared(site.recordings) >= most_routine_recordings ||
        (size > small_size && log_->rate > 1 && !has_time(time_for_routine))) {
      return false;
    }
    shared(site.next_routine) = sighting + gap(sighting, routine_share);
    return true;
  }

  static long resident_kibibytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
  }

  static nanoseconds snapshot_time(const Site& site) {
    return site.code == nullptr ? nanoseconds(0) : resident_kibibytes() * time_to_copy_a_kibibyte;
  }

  /// Snapshots may come to hold a quarter of the machine's memory.
  pid_t snapshot_for(Site& site) {
    if (site.code == nullptr || shared(site.snapshots)++ >= most_snapshots_of_a_function ||
        snapshots_++ >= most_snapshots) {
      return 0;
    }
    const long frozen = frozen_kibibytes_ += resident_kibibytes();
    if (frozen > sysconf(_SC_PHYS_PAGES)) { // A page has four kibibytes.
      return 0;
    }
    spent_ += snapshot_time(site).count();
    return take_snapshot(site, *log_);
  }

  void record(Site& site, void* const* objects, bool wants_snapshot) {
    const Arena arena;
    Log::Record record{.site = site.number};
    try {
      Values inputs;
      record.take = capture(unpacked<Tap>({site.tap, site.tap_size}), site.entry, objects, inputs);
      if (record.take == Take::recorded) {
        const std::string bytes = packed(inputs);
        record.snapshot = wants_snapshot ? snapshot_for(site) : 0;
        if (log_->append(record, bytes)) {
          return;
        }
        record.take = Take::held_back;
      }
    } catch (const std::exception&) {
      record.take = Take::too_large;
    }
    log_->append(record, {});
  }

  Log* log_ = nullptr;
  Clock::time_point start_ = Clock::now();
  std::atomic<nanoseconds::rep> spent_ = 0;
  std::atomic<std::uint64_t> snapshots_ = 0;
  std::atomic<long> frozen_kibibytes_ = 0;
};

Recorder& recorder() {
  static Recorder one;
  return one;
}

/// Before the program can have changed its rights or its root.
[[gnu::constructor]] void start_recorder() { recorder(); }

} // namespace

std::uint64_t metarel_gap(std::uint64_t* passed) {
  const std::uint64_t seen = shared(*passed).load(std::memory_order_relaxed);
  const std::uint64_t gap = recorder().gap(seen, gate_share);
  shared(*passed).store(seen + gap, std::memory_order_relaxed);
  return gap - 1;
}

std::uint64_t metarel_sight(Site* site, void* const* objects, std::uint64_t size_class,
                            std::uint64_t branches) {
  const bool is_news = branches == 0 ? shared(site->sizes[size_class]).exchange(1) == 0
                                     : (branches & ~shared(site->branches).fetch_or(branches)) != 0;
  if (branches != 0 && (!is_news || (branches & recorded_bit) != 0)) {
    return 0;
  }
  const auto size =
      std::bit_cast<float>(static_cast<std::uint32_t>(size_class << size_class_shift));
  return recorder().sight(*site, objects, size, is_news) ? recorded_bit : 0;
}

} // namespace metarel::monitor
