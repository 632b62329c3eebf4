#pragma once

#include "runner/compile/image.h"
#include "runner/guard/heap.h"

#include <cstddef>
#include <span>
#include <vector>

namespace metarel::runner {

/// What the user's code keeps from one call to the next: its global variables and its heap.
class ProgramMemory {
public:
  /// Runs the image's global constructors, once. Their result is what `reset` returns to.
  void initialise(const Image& image);
  void reset();
  /// Frees what the last call leaked, and drops what it left half done.
  void tidy_after_call(bool returned);

private:
  struct Section {
    std::span<std::byte> memory;
    /// Empty if it was all zero.
    std::vector<std::byte> content;
  };

  std::vector<const Image*> initialised_;
  std::vector<Section> sections_;
  std::size_t size_ = 0;
  Heap::Snapshot heap_;
};

} // namespace metarel::runner
