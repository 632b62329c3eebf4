#pragma once

#include "runner/guard/address_map.h"

#include <array>
#include <cstddef>

namespace metarel::runner {

/// The memory that arguments lie in, one zone for each buffer. A buffer is aligned for any SIMD
/// load and ends as near to an unmapped page as that allows. Its exact bounds go to `call_state`.
class Buffers {
public:
  static constexpr std::size_t alignment = 64;

  /// Replaces what the zone held. Throws `UserError` for a size beyond all reason.
  [[nodiscard]] std::byte* place(std::size_t zone, std::size_t size,
                                 std::size_t aligned_to = alignment);
  /// Rows with a gap after each. `row_pitch` gives the distance between their starts.
  [[nodiscard]] std::byte* place_rows(std::size_t zone, std::size_t rows, std::size_t row_size);
  [[nodiscard]] static std::size_t row_pitch(std::size_t row_size);

  /// Whether code without checks, such as a library, wrote between the buffer and the unmapped
  /// page.
  [[nodiscard]] static bool is_overrun(std::size_t zone);

private:
  std::array<std::size_t, address_map::buffer_count> mapped_{};
};

} // namespace metarel::runner
