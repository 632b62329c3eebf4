#include "kernels/features.h"

#include <cmath>

namespace metarel::kernels {

Features normalised(Features features) {
  double square = 0;
  for (const Feature& feature : features) {
    square += static_cast<double>(feature.value) * feature.value;
  }
  const auto scale = static_cast<float>(square > 0 ? 1 / std::sqrt(square) : 0);
  for (Feature& feature : features) {
    feature.value *= scale;
  }
  return features;
}

Features softened(Features features) {
  for (Feature& feature : features) {
    feature.value = std::sqrt(feature.value);
  }
  return features;
}

} // namespace metarel::kernels
