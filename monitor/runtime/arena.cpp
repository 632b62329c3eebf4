#include "monitor/runtime/arena.h"

#include <sys/mman.h>

#include <array>
#include <atomic>
#include <new>

namespace metarel::monitor {
namespace {

constexpr std::size_t arena_size = std::size_t{1} << 31U;
/// What stays in memory for the next call.
constexpr std::size_t kept_size = std::size_t{1} << 26U;
constexpr std::size_t most_threads_at_work = 16;

} // namespace

struct Arena::Slot {
  std::atomic_flag is_taken;
  char* memory = nullptr;
};

Arena*& Arena::current() {
  thread_local Arena* arena = nullptr;
  return arena;
}

Arena::Arena() {
  static constinit std::array<Slot, most_threads_at_work> slots;
  current() = this;
  for (auto* slot = slots.begin(); slot != slots.end() && slot_ == nullptr; ++slot) {
    slot_ = slot->is_taken.test_and_set() ? nullptr : slot;
  }
  if (slot_ != nullptr && slot_->memory == nullptr) {
    void* const memory = mmap(nullptr, arena_size, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    slot_->memory = memory == MAP_FAILED ? nullptr : static_cast<char*>(memory);
  }
}

Arena::~Arena() {
  if (used_ > kept_size) {
    madvise(slot_->memory + kept_size, used_ - kept_size, MADV_DONTNEED);
  }
  if (slot_ != nullptr) {
    slot_->is_taken.clear();
  }
  current() = nullptr;
}

bool Arena::is_in_use() { return current() != nullptr; }
void Arena::clear() { current()->used_ = 0; }

void* Arena::take(std::size_t size) {
  constexpr std::size_t unit = __STDCPP_DEFAULT_NEW_ALIGNMENT__;
  Arena& arena = *current();
  if (arena.slot_ == nullptr || arena.slot_->memory == nullptr ||
      size >= arena_size - arena.used_) {
    throw std::bad_alloc();
  }
  char* const block = arena.slot_->memory + arena.used_;
  arena.used_ += (size + unit - 1) / unit * unit;
  return block;
}

} // namespace metarel::monitor

void* operator new(std::size_t size) { return metarel::monitor::Arena::take(size); }
void operator delete(void* /*block*/) noexcept {}
void operator delete(void* /*block*/, std::size_t /*size*/) noexcept {}
