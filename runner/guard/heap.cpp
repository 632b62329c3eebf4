#include "runner/guard/heap.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace metarel::runner {
namespace {

/// Lies before each block. The gap takes a small overrun in either direction without harm.
struct BlockHeader {
  std::array<std::byte, 16> gap_before;
  void* next_free;
  std::uint32_t size_class;
  std::uint32_t state;
  std::array<std::byte, 16> gap_after;
};

constexpr std::uint32_t allocated_state = 0xa110ca7e;
/// Filling more would cost a call that allocates much, but uses little, most of its time.
constexpr std::size_t most_filled = std::size_t{1} << 14U;

std::byte* heap_start() { return reinterpret_cast<std::byte*>(address_map::heap); }

} // namespace

void* Heap::allocate(std::size_t size, std::size_t alignment) {
  if (size > address_map::heap_size || alignment > address_map::heap_size) {
    return nullptr;
  }
  const auto size_class =
      static_cast<std::uint32_t>(std::bit_width(std::max<std::size_t>(size, 16) - 1));
  const std::size_t capacity = std::size_t{1} << size_class;
  void* block = free_lists_[size_class];
  if (holds(block) && reinterpret_cast<std::uintptr_t>(block) % alignment == 0) {
    free_lists_[size_class] = (static_cast<BlockHeader*>(block) - 1)->next_free;
  } else {
    const std::size_t start = (used_ + sizeof(BlockHeader) + alignment - 1) & ~(alignment - 1);
    if (start + capacity > address_map::heap_size) {
      return nullptr;
    }
    block = heap_start() + start;
    used_ = start + capacity;
  }
  BlockHeader* const header = static_cast<BlockHeader*>(block) - 1;
  const std::size_t filled =
      std::min(capacity + (block == heap_start() + used_ - capacity ? 16 : 0), most_filled);
  std::memset(header, unwritten_byte, sizeof *header + filled);
  header->size_class = size_class;
  header->state = allocated_state;
  return block;
}

bool Heap::release(void* block) {
  if (capacity_of(block) == 0) {
    return false;
  }
  BlockHeader* const header = static_cast<BlockHeader*>(block) - 1;
  header->state = 0;
  header->next_free = free_lists_[header->size_class];
  free_lists_[header->size_class] = block;
  return true;
}

std::size_t Heap::capacity_of(const void* block) {
  const BlockHeader* const header = static_cast<const BlockHeader*>(block) - 1;
  const bool valid = reinterpret_cast<std::uintptr_t>(block) % alignof(BlockHeader) == 0 &&
                     header->state == allocated_state && header->size_class < size_classes;
  return valid ? std::size_t{1} << header->size_class : 0;
}

Heap::Snapshot Heap::snapshot() const {
  return {{heap_start(), heap_start() + used_}, free_lists_};
}

void Heap::restore(const Snapshot& snapshot) {
  constexpr std::size_t worth_returning = std::size_t{64} << 20U;
  const std::size_t kept = snapshot.content.size();
  if (used_ > kept + worth_returning) {
    address_map::zero(heap_start() + kept, used_ - kept);
  }
  std::ranges::copy(snapshot.content, heap_start());
  used_ = kept;
  free_lists_ = snapshot.free_lists;
}

} // namespace metarel::runner
