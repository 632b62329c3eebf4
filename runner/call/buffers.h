#pragma once

#include "engine/call/call.h"
#include "runner/guard/address_map.h"

#include <array>
#include <cstddef>
#include <exception>
#include <optional>
#include <vector>

namespace metarel::runner {

/// The memory that arguments lie in, one zone for each buffer. A buffer is aligned for any SIMD
/// load and ends as near to an unmapped page as that allows. Its exact bounds go to `call_state`.
class Buffers final : public engine::Memory {
public:
  /// These two belong within a guarded call, which they stop if the machine refuses the memory.
  void* place(const engine::Block& block) override;
  /// The user's heap hands the block to the next allocation of its size.
  void expect(const engine::Block& block) override;
  [[nodiscard]] bool is_near(std::size_t zone, const void* address) const override;

  /// Throws the `MachineError` that stopped a call, if any.
  void throw_if_refused();
  /// A zone of this call in which code without checks, such as a library, wrote between the buffer
  /// and the unmapped page.
  [[nodiscard]] std::optional<std::size_t> overrun_zone() const;

private:
  std::byte* place_bytes(std::size_t zone, std::size_t size, std::size_t aligned_to);

  std::array<std::size_t, address_map::buffer_count> mapped_{};
  std::vector<std::size_t> in_use_;
  std::exception_ptr refusal_;
};

} // namespace metarel::runner
