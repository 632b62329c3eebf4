#pragma once

#include <utility>

namespace metarel::engine {

/// Takes the place of `std::optional` in exported tests, as C++14 has none.
template <class T> class Optional {
public:
  Optional() = default;
  Optional(T value) : value_(std::move(value)), is_set_(true) {}

  explicit operator bool() const { return is_set_; }
  const T& operator*() const { return value_; }
  const T* operator->() const { return &value_; }
  bool operator==(const T& other) const { return is_set_ && value_ == other; }

private:
  T value_{};
  bool is_set_ = false;
};

} // namespace metarel::engine
