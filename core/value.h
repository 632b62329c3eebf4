#pragma once

#include "core/number.h"

#include <cstddef>
#include <vector>

namespace metarel {

/// The content of one variable: a scalar, an array, or a matrix in row-major order.
/// It is dense: strides and padding exist only in the memory that a function is handed.
struct Value {
  std::vector<Number> elements;
  /// Above 1 for a matrix, and for an array whose items are several numbers, such as points.
  std::size_t columns = 1;

  [[nodiscard]] static Value scalar(Number number) { return {{number}, 1}; }
  [[nodiscard]] std::size_t rows() const { return columns == 0 ? 0 : elements.size() / columns; }
  bool operator==(const Value&) const = default;
};

/// One value for each of `Signature::variables`, in that order.
using Values = std::vector<Value>;

} // namespace metarel
