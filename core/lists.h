#pragma once

#include <functional>
#include <ranges>
#include <type_traits>
#include <vector>

namespace metarel {

/// What `change` makes of each item, in order. It may be a pointer to a member.
template <class Items, class Change> [[nodiscard]] auto mapped(Items&& items, Change change) {
  std::vector<std::remove_cvref_t<decltype(std::invoke(change, *std::begin(items)))>> results;
  if constexpr (std::ranges::sized_range<Items>) {
    results.reserve(std::ranges::size(items));
  }
  for (auto&& item : items) {
    results.push_back(std::invoke(change, item));
  }
  return results;
}

template <class Item> void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

} // namespace metarel
