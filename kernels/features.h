#pragma once

#include "core/hash.h"
#include "kernels/key_index.h"

#include <cstddef>
#include <vector>

namespace metarel::kernels {

struct Feature {
  Hash key = 0;
  float value = 0;
};

/// A sparse vector with distinct keys, in no particular order. Every kernel here is the dot
/// product of two of them, which makes it symmetric and positive semi-definite.
using Features = std::vector<Feature>;

/// Sums values by key.
class FeatureCounter {
public:
  explicit FeatureCounter(std::size_t expected = 256) : index_(expected) {
    features_.reserve(expected);
  }

  void add(Hash key, float value = 1) {
    const std::size_t number = index_.add(key);
    if (number == features_.size()) {
      features_.push_back({key, value});
    } else {
      features_[number].value += value;
    }
  }

  [[nodiscard]] Features take() && { return std::move(features_); }

private:
  KeyIndex index_;
  Features features_;
};

/// Scaled to length 1, so that the kernel is a cosine. An empty vector stays empty.
[[nodiscard]] Features normalised(Features features);

/// With the square root of each value, so that no often repeated pattern drowns the rest.
[[nodiscard]] Features softened(Features features);

} // namespace metarel::kernels
