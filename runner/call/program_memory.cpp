#include "runner/call/program_memory.h"

#include "runner/guard/guarded_call.h"

#include <algorithm>
#include <cstring>

namespace metarel::runner {
namespace {

bool is_all_zero(std::span<const std::byte> memory) {
  return memory.empty() || (memory.front() == std::byte{} &&
                            std::memcmp(memory.data(), memory.data() + 1, memory.size() - 1) == 0);
}

} // namespace

void ProgramMemory::initialise(const Image& image) {
  constexpr CallOptions generous{.step_budget = 20'000'000};
  if (std::ranges::find(initialised_, &image) != initialised_.end()) {
    return;
  }
  reset();
  initialised_.push_back(&image);
  call_state.mutant = 0;
  call_state.shares_heap = image.constructors_share_heap;
  // One that fails leaves its own variables unfinished, and the others still run.
  for (auto* constructor : image.constructors) {
    call_guarded(constructor, generous);
    if (call_state.stop.ending != Ending::returned && call_state.stop.by_clock) {
      break;
    }
  }
  for (const std::span<std::byte> memory : image.writable) {
    Section& section = sections_.emplace_back(Section{memory, {}});
    if (!is_all_zero(memory)) {
      section.content.assign(memory.begin(), memory.end());
    }
    size_ += memory.size();
  }
  heap_ = call_state.heap.snapshot();
  size_ += heap_.content.size();
}

void ProgramMemory::reset() {
  for (const Section& section : sections_) {
    if (section.content.empty()) {
      address_map::zero(section.memory.data(), section.memory.size());
    } else {
      std::ranges::copy(section.content, section.memory.begin());
    }
  }
  call_state.heap.restore(heap_);
}

void ProgramMemory::tidy_after_call(bool returned) {
  constexpr std::size_t quick_to_reset = std::size_t{1} << 16U;
  const std::size_t grown = call_state.heap.used() - heap_.content.size();
  if (initialised_.empty()) {
    // With no global variable, nothing can point into the heap any more.
    if (grown > 0) {
      call_state.heap.restore(heap_);
    }
  } else if (grown > address_map::heap_size / 4 || (!returned && size_ <= quick_to_reset)) {
    reset();
  }
}

} // namespace metarel::runner
