#include "runner/guard/heap.h"

#include "runner/guard/call_state.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace metarel::runner {
namespace {

constexpr std::uint32_t allocated_state = 0xa110ca7e;
constexpr std::uint32_t released_state = 0xf4eeb10c;
/// Filling more would cost a call that allocates much, but uses little, most of its time.
constexpr std::size_t most_filled = std::size_t{1} << 14U;
constexpr std::size_t least_heap_mapped = std::size_t{1} << 16U;

constexpr std::uintptr_t start_of_region(std::size_t region) {
  return address_map::heap + (region << address_map::heap_region_bits);
}

constexpr std::size_t region_of(std::uintptr_t address) {
  return (address - address_map::heap) >> address_map::heap_region_bits;
}

} // namespace

/// The start of a slot. It also parts one block from the one before.
struct alignas(32) Heap::Slot {
  void* next_free;
  std::uintptr_t block;
  std::size_t size;
  std::uint32_t state;
};

Heap::Slot* Heap::take_slot(std::size_t region) {
  Region& slots = regions_[region];
  if (auto* const slot = static_cast<Slot*>(slots.free_slot)) {
    slots.free_slot = slot->next_free;
    return slot;
  }
  const std::size_t size = std::size_t{1} << region;
  if (used_ + size > capacity) {
    return nullptr;
  }
  if (std::size_t& mapped = mapped_[region]; slots.used + size > mapped) {
    const std::size_t wanted = std::max(least_heap_mapped, std::bit_ceil(slots.used + size));
    if (!address_map::try_to_map(start_of_region(region) + mapped, wanted - mapped)) {
      call_state.lacked_memory |= call_state.memory_is_scarce;
      return nullptr;
    }
    mapped = wanted;
  }
  used_ += size;
  slots.used += size;
  return reinterpret_cast<Slot*>(start_of_region(region) + slots.used - size);
}

void* Heap::allocate(std::size_t size, std::size_t alignment) {
  const std::size_t offset = std::max(sizeof(Slot), alignment);
  if (size > capacity || offset + size > capacity) {
    return nullptr;
  }
  // Even an empty block's address has to lie within its slot.
  Slot* const slot = take_slot(std::bit_width(offset + std::max<std::size_t>(size, 1) - 1));
  if (slot == nullptr) {
    return nullptr;
  }
  *slot = {nullptr, reinterpret_cast<std::uintptr_t>(slot) + offset, size, allocated_state};
  return std::memset(reinterpret_cast<void*>(slot->block), unwritten_byte,
                     std::min(size, most_filled));
}

bool Heap::release(void* block) {
  const auto address = reinterpret_cast<std::uintptr_t>(block);
  Slot* const slot = slot_at(address);
  if (slot == nullptr || slot->state != allocated_state || slot->block != address) {
    return false;
  }
  Region& slots = regions_[region_of(address)];
  slot->state = released_state;
  slot->next_free = slots.free_slot;
  slots.free_slot = slot;
  return true;
}

Heap::Slot* Heap::slot_at(std::uintptr_t address) const {
  const std::size_t region = region_of(address);
  return address - start_of_region(region) < regions_[region].used
             ? reinterpret_cast<Slot*>(address >> region << region)
             : nullptr;
}

std::optional<std::size_t> Heap::room_at(std::uintptr_t address) const {
  const Slot* const slot = slot_at(address);
  if (slot == nullptr || slot->state != allocated_state || address - slot->block > slot->size) {
    return std::nullopt;
  }
  return slot->block + slot->size - address;
}

bool Heap::was_released(std::uintptr_t address) const {
  const Slot* const slot = slot_at(address);
  return slot != nullptr && slot->state == released_state && address - slot->block < slot->size;
}

Heap::Snapshot Heap::snapshot() const {
  Snapshot snapshot{regions_, {}};
  snapshot.content.reserve(used_);
  for (std::size_t region = 0; region < regions_.size(); ++region) {
    const auto* const start = reinterpret_cast<const std::byte*>(start_of_region(region));
    snapshot.content.insert(snapshot.content.end(), start, start + regions_[region].used);
  }
  return snapshot;
}

void Heap::restore(const Snapshot& snapshot) {
  constexpr std::size_t worth_returning = std::size_t{64} << 20U;
  const bool returns_memory = used_ > snapshot.content.size() + worth_returning;
  regions_ = snapshot.regions;
  used_ = snapshot.content.size();
  if (used_ == 0 && !returns_memory) {
    return;
  }
  const std::byte* content = snapshot.content.data();
  for (std::size_t region = 0; region < regions_.size(); ++region) {
    auto* const start = reinterpret_cast<std::byte*>(start_of_region(region));
    const std::size_t kept = regions_[region].used;
    std::copy_n(content, kept, start);
    content += kept;
    const std::size_t needed = std::max(least_heap_mapped, std::bit_ceil(kept));
    if (returns_memory && mapped_[region] > needed) {
      munmap(start + needed, mapped_[region] - needed);
      mapped_[region] = needed;
    }
  }
}

} // namespace metarel::runner
