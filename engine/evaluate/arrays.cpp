#include "engine/evaluate/arrays.h"

#include "engine/draw/arguments.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace metarel::engine {
namespace {

constexpr std::size_t steady_items = 256;

/// The size where the place lies outside the value.
std::size_t index_in(const Value& value, Number place) {
  const auto size = static_cast<Number>(value.elements.size());
  const Number index = place < 0 ? size + place : place;
  return static_cast<std::size_t>(index >= 0 && index < size ? index : size);
}

/// Zero unless it is from 1 to `most`.
std::size_t count_within(const Value& count, std::size_t most) {
  const Number number = number_of(count);
  return number >= 1 && number <= static_cast<Number>(most) ? static_cast<std::size_t>(number) : 0;
}

bool becomes(Value& value, Number number) {
  set_number(value, number);
  return true;
}

} // namespace

bool pick(Value& value, const Value& places) {
  Value picked = {places.elements, 1};
  for (Number& element : picked.elements) {
    const std::size_t index = index_in(value, element);
    if (index == value.elements.size()) {
      return false;
    }
    element = value.elements[index];
  }
  value = std::move(picked);
  return true;
}

bool take_first(Value& value) { return becomes(value, value.elements.front()); }

bool take_last(Value& value) { return becomes(value, value.elements.back()); }

bool take_head(Value& value, const Value& count) {
  value.elements.resize(count_within(count, value.rows()) * value.columns);
  return !value.elements.empty();
}

bool take_tail(Value& value, const Value& count) {
  const auto kept = static_cast<std::ptrdiff_t>(count_within(count, value.rows()) * value.columns);
  value.elements.erase(value.elements.begin(), value.elements.end() - kept);
  return kept > 0;
}

bool take_least(Value& value) {
  return becomes(value, *std::min_element(value.elements.begin(), value.elements.end()));
}

bool take_greatest(Value& value) {
  return becomes(value, *std::max_element(value.elements.begin(), value.elements.end()));
}

bool take_count(Value& value) { return becomes(value, static_cast<Number>(value.rows())); }

bool take_sum(Value& value) {
  return becomes(value, std::accumulate(value.elements.begin(), value.elements.end(), Number{0}));
}

bool take_norm(Value& value) {
  const std::vector<Number>& all = value.elements;
  return becomes(value,
                 std::sqrt(std::inner_product(all.begin(), all.end(), all.begin(), Number{0})));
}

bool sort_elements(Value& value) {
  if (std::any_of(value.elements.begin(), value.elements.end(),
                  [](Number element) { return std::isnan(element); })) {
    return false;
  }
  std::sort(value.elements.begin(), value.elements.end());
  return true;
}

bool make_basis(Value& value, const Value& place) {
  const std::size_t index = index_in(value, number_of(place));
  for (std::size_t at = 0; at < value.elements.size(); ++at) {
    value.elements[at] = at == index ? 1 : 0;
  }
  return index < value.elements.size();
}

bool make_impulse(Value& count) {
  count = {std::vector<Number>(count_within(count, steady_items)), 1};
  return make_basis(count, Value::scalar(0));
}

bool make_steady(Value& value) {
  value.elements.resize(steady_items * value.columns);
  for (std::size_t at = value.columns; at < value.elements.size(); ++at) {
    value.elements[at] = value.elements[at - value.columns];
  }
  return true;
}

} // namespace metarel::engine
