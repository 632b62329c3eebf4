#pragma once

#include "export/support/value.h"

namespace mr {

// A comparison of two values. It has to hold for every element.
struct Claim {
  Value left;
  Value right;
  // How far the sides are from satisfying it: zero or less where they do.
  Number gap;
  // A gap of exactly zero does not satisfy it.
  bool is_strict;
};

inline Number highest(const Value& value) {
  Number most = -infinity;
  for (const Number element : value.elements) {
    most = std::isnan(element) ? infinity : std::max(most, element);
  }
  return most;
}

inline Claim operator==(const Value& a, const Value& b) {
  return {a, b, (a - b).magnitude(), false};
}
inline Claim operator<=(const Value& a, const Value& b) { return {a, b, highest(a - b), false}; }
inline Claim operator>=(const Value& a, const Value& b) { return {a, b, highest(b - a), false}; }
inline Claim operator<(const Value& a, const Value& b) { return {a, b, highest(a - b), true}; }
inline Claim operator>(const Value& a, const Value& b) { return {a, b, highest(b - a), true}; }
//@ if !=
inline Claim operator!=(const Value& a, const Value& b) {
  return {a, b, highest(each([](Number x, Number y) { return -std::fabs(x - y); }, a, b)), true};
}
//@ end
//@ if mr::subset
// Every item of `a` is also in `b`, at least as often.
inline Claim subset(const Value& a, const Value& b) {
  Claim claim{a, b, 0, false};
  std::vector<bool> taken(b.rows());
  for (std::size_t row = 0; row < a.rows(); ++row) {
    std::pair<Number, std::size_t> nearest{infinity, 0};
    for (std::size_t other = 0; other < b.rows() && a.columns == b.columns; ++other) {
      Value gaps({}, 1);
      for (std::size_t i = 0; i < a.columns; ++i) {
        gaps.elements.push_back(a.at(row * a.columns + i) - b.at(other * a.columns + i));
      }
      nearest = taken[other] ? nearest : std::min(nearest, {gaps.magnitude(), other});
    }
    claim.gap = std::max(claim.gap, nearest.first);
    if (nearest.first < infinity) {
      taken[nearest.second] = true;
    }
  }
  return claim;
}
//@ end

} // namespace mr
