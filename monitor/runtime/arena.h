#pragma once

#include <cstddef>

namespace metarel::monitor {

/// While it lives, this thread's `new` takes from memory that the program never sees. All that was
/// taken ends with it. Where no such memory is free, `new` throws.
class Arena {
public:
  Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  /// Whether the runtime is at work in this thread, so that calls are not the program's own.
  [[nodiscard]] static bool is_in_use();
  [[nodiscard]] static void* take(std::size_t size);
  /// Ends all that this thread has taken.
  static void clear();

private:
  struct Slot;
  [[nodiscard]] static Arena*& current();

  Slot* slot_ = nullptr;
  std::size_t used_ = 0;
};

} // namespace metarel::monitor
