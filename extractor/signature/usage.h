#pragma once

#include "extractor/signature/bounds.h"

namespace metarel::extractor::signature {

/// Whether some memory is an input, an output or both.
struct Usage {
  /// What the caller put there is read.
  bool is_read = false;
  bool is_written = false;
  bool starts_with_write = false;
  /// Last of all, another loop reads back what the function wrote, as from work space.
  bool is_consumed = false;
  bool escapes = false;

  [[nodiscard]] bool is_used() const { return is_read || is_written || escapes; }
};

/// The accesses to a region, in order, with normal offsets.
using Accesses = std::vector<Access>;

/// Those that may touch `size` bytes from `offset`.
[[nodiscard]] Accesses touching(const Accesses& accesses, std::int64_t offset, std::size_t size);

[[nodiscard]] Usage usage_of(const Accesses& accesses, const Trace& trace, Bounds& bounds);

} // namespace metarel::extractor::signature
