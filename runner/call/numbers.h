#pragma once

#include "core/number.h"

#include <cstddef>

namespace metarel::runner {

/// Moves runs of numbers between `Number` and a machine type. Steps count elements, and the machine
/// side need not be aligned.
struct NumberCodec {
  std::size_t size = 0;
  void (*store)(const Number* from, std::size_t from_step, std::byte* to, std::size_t to_step,
                std::size_t count) = nullptr;
  void (*load)(const std::byte* from, std::size_t from_step, Number* to, std::size_t to_step,
               std::size_t count) = nullptr;
  /// Fills memory with ordinary numbers that depend only on their places.
  void (*fill_with_junk)(std::byte* to, std::size_t count) = nullptr;
};

[[nodiscard]] NumberCodec codec_of(NumberType type);

} // namespace metarel::runner
