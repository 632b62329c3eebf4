#include "engine/evaluate/gap.h"

#include "core/ranges.h"

#include <algorithm>
#include <cmath>

namespace metarel::engine {
namespace {

constexpr Number unbridgeable = std::numeric_limits<Number>::infinity();

std::vector<std::vector<Number>> sorted_items(const Value& value) {
  std::vector<std::vector<Number>> items;
  for (std::size_t row = 0; row < value.rows(); ++row) {
    const Number* first = value.elements.data() + (row * value.columns);
    items.emplace_back(first, first + value.columns);
  }
  std::sort(items.begin(), items.end());
  return items;
}

Number element_gap(Number left, Comparator comparator, Number right) {
  switch (comparator) {
  case Comparator::equal:
    return std::fabs(left - right);
  case Comparator::less_equal:
    return left - right;
  case Comparator::greater_equal:
    return right - left;
  case Comparator::less:
    return left == right ? tie_gap : left - right;
  case Comparator::greater:
    return left == right ? tie_gap : right - left;
  default:
    return left == right ? tie_gap : 0;
  }
}

} // namespace

bool is_finite_throughout(const Value& value) {
  return all_in(value.elements, [](Number element) { return std::isfinite(element); });
}

Number magnitude_of(const Value& value) {
  Number largest = 0;
  for (const Number element : value.elements) {
    largest = std::max(largest, std::fabs(element));
  }
  return largest;
}

Number distance_between(const Value& first, const Value& second) {
  return gap_of(first, Comparator::equal, second, false);
}

Number gap_of(const Value& left, Comparator comparator, const Value& right, bool repeats) {
  if (comparator == Comparator::subset) {
    const auto all = sorted_items(right);
    const auto some = sorted_items(left);
    return std::includes(all.begin(), all.end(), some.begin(), some.end()) ? 0 : unbridgeable;
  }
  const std::size_t left_step = repeats && left.elements.size() == 1 ? 0 : 1;
  const std::size_t right_step = repeats && right.elements.size() == 1 ? 0 : 1;
  if (left_step == 1 && right_step == 1 && left.elements.size() != right.elements.size()) {
    return unbridgeable;
  }
  const std::size_t count = left_step == 0 ? right.elements.size() : left.elements.size();
  Number gap = 0;
  for (std::size_t at = 0; at < count; ++at) {
    gap = std::max(gap, element_gap(left.elements[at * left_step], comparator,
                                    right.elements[at * right_step]));
  }
  return gap;
}

} // namespace metarel::engine
