#include "runner/call/program_memory.h"

#include "core/error.h"
#include "runner/guard/guarded_call.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace metarel::runner {
namespace {

bool is_all_zero(std::span<const std::byte> memory) {
  return memory.empty() || (memory.front() == std::byte{} &&
                            std::memcmp(memory.data(), memory.data() + 1, memory.size() - 1) == 0);
}

/// Gives a phrase for its failure, or nothing.
std::string run_constructor(const Image& image, const Image::Constructor& constructor) {
  call_state.mutant = 0;
  call_state.shares_heap = constructor.shares_heap;
  call_initialiser([&] { constructor.run(); });
  const Stop& stop = call_state.stop;
  switch (stop.ending) {
  case Ending::returned:
    return "";
  case Ending::unresolved:
    return fmt::format("reaches {}, which nothing defines", image.unresolved_at(stop.address));
  case Ending::out_of_bounds:
    return "reaches out of bounds";
  default:
    return stop.phrase;
  }
}

} // namespace

void ProgramMemory::initialise(const Image& image, const Image::Entry& entry) {
  if (!entry.keeps_state) {
    return;
  }
  reset();
  keeps_state_ = true;
  std::string failure;
  for (const Image::Constructor& constructor : entry.constructors) {
    const auto [known, is_new] = failures_.try_emplace(constructor.run);
    if (is_new) {
      known->second = run_constructor(image, constructor);
    }
    if (constructor.essential && !known->second.empty()) {
      failure = known->second;
      break;
    }
  }
  for (const std::span<std::byte> memory : entry.variables) {
    variables_[memory.data()].memory = memory;
  }
  save();
  if (!failure.empty()) {
    throw UserError(fmt::format("a global constructor that sets up its variables {}. Give metarel "
                                "the files or libraries that the constructor needs, or skip the "
                                "function in metarel.toml.",
                                failure));
  }
}

void ProgramMemory::save() {
  heap_ = call_state.heap.snapshot();
  size_ = heap_.content.size();
  for (auto& [address, variable] : variables_) {
    variable.content.clear();
    if (!is_all_zero(variable.memory)) {
      variable.content.assign(variable.memory.begin(), variable.memory.end());
    }
    size_ += variable.memory.size();
  }
}

void ProgramMemory::reset() {
  for (const auto& [address, variable] : variables_) {
    if (variable.content.empty()) {
      address_map::zero(variable.memory.data(), variable.memory.size());
    } else {
      std::ranges::copy(variable.content, variable.memory.begin());
    }
  }
  call_state.heap.restore(heap_);
}

void ProgramMemory::tidy_after_call(bool returned) {
  constexpr std::size_t quick_to_reset = std::size_t{1} << 16U;
  const std::size_t grown = call_state.heap.used() - heap_.content.size();
  if (!keeps_state_) {
    // With no global variable, nothing can point into the heap any more.
    if (grown > 0) {
      call_state.heap.restore(heap_);
    }
  } else if (grown > Heap::capacity / 8 || (!returned && size_ <= quick_to_reset)) {
    reset();
  }
}

} // namespace metarel::runner
