#pragma once

#include "runner/compile/image.h"
#include "runner/guard/heap.h"

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace metarel::runner {

/// What the user's code keeps from one call to the next: its global variables and its heap.
class ProgramMemory {
public:
  /// Runs those of a function's global constructors that have not run yet. Their result is what
  /// `reset` returns to. Throws `UserError` if one that it depends on does not finish.
  void initialise(const Image& image, const Image::Entry& entry);
  void reset();
  /// Frees what the last call leaked, and drops what it left half done.
  void tidy_after_call(bool returned);

private:
  struct Saved {
    std::span<std::byte> memory;
    /// Empty if it was all zero.
    std::vector<std::byte> content;
  };

  void save();

  bool keeps_state_ = false;
  /// For each constructor that has run: how it failed, or nothing.
  std::map<void (*)(), std::string> failures_;
  std::map<const std::byte*, Saved> variables_;
  std::size_t size_ = 0;
  Heap::Snapshot heap_;
};

} // namespace metarel::runner
