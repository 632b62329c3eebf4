#pragma once

#include "kernels/features.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>

namespace metarel::kernels {

/// The dot products of all pairs of feature vectors. Only the lower triangle is stored.
class GramMatrix {
public:
  /// Uses the threads of the current oneTBB arena. The result does not depend on their number.
  explicit GramMatrix(std::span<const Features> rows);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] float operator()(std::size_t first, std::size_t second) const {
    return values_[start_of(std::max(first, second)) + std::min(first, second)];
  }

  [[nodiscard]] static std::size_t bytes_for(std::size_t size) {
    return start_of(size) * sizeof(float);
  }

private:
  [[nodiscard]] static std::size_t start_of(std::size_t row) { return row * (row + 1) / 2; }

  std::size_t size_;
  std::unique_ptr<float[]> values_;
};

} // namespace metarel::kernels
