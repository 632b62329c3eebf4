#pragma once

#include "kernels/features.h"
#include "model/storage/weight_table.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace metarel::model {

/// On which side of each of 384 random planes a feature vector lies. The share of bits in which two
/// sketches differ estimates the angle between their vectors.
using Sketch = std::array<std::uint64_t, 6>;

[[nodiscard]] Sketch sketch_of(const kernels::Features& features);

/// The training rows, in just enough detail to name those most like a subject. Each record of the
/// bytes is a sketch, two bits a label, and a name that ends with a zero byte.
class Neighbours {
public:
  struct Entry {
    std::string function;
    Sketch sketch{};
    std::vector<std::optional<bool>> labels;
  };
  struct Match {
    Entry entry;
    /// An estimate of the kernel's value.
    double similarity = 0;
  };

  Neighbours() = default;
  explicit Neighbours(std::span<const Entry> entries);
  explicit Neighbours(Blob blob) : blob_(std::move(blob)) {}

  /// The nearest first, and no function twice. `labels` is how many each entry has.
  [[nodiscard]] std::vector<Match> nearest(const Sketch& sketch, std::size_t count,
                                           std::size_t labels) const;

  [[nodiscard]] const Blob& blob() const { return blob_; }

private:
  Blob blob_;
};

} // namespace metarel::model
