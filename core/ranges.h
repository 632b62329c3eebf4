#pragma once

#include <algorithm>

// For the code that exported tests carry, which is C++14. All other code uses std::ranges.
namespace metarel {

template <class Items, class Test> bool any_in(const Items& items, Test test) {
  return std::any_of(items.begin(), items.end(), test);
}

template <class Items, class Test> bool all_in(const Items& items, Test test) {
  return std::all_of(items.begin(), items.end(), test);
}

template <class Item, class Items> bool is_among(const Item& item, const Items& items) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

} // namespace metarel
