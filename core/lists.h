#pragma once

#include <algorithm>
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

/// The index of the item, which is added unless an equal one is there.
template <class Item> std::size_t intern(std::vector<Item>& items, Item item) {
  const auto index = static_cast<std::size_t>(std::ranges::find(items, item) - items.begin());
  if (index == items.size()) {
    items.push_back(std::move(item));
  }
  return index;
}

} // namespace metarel
