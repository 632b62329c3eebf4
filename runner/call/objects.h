#pragma once

#include <cstddef>
#include <cstring>

namespace metarel::runner {

/// A `std::vector`, in both libstdc++ and libc++.
struct VectorLayout {
  std::byte* begin = nullptr;
  std::byte* end = nullptr;
  std::byte* end_of_storage = nullptr;
};

/// A `std::span` of dynamic extent.
struct SpanLayout {
  std::byte* data = nullptr;
  std::size_t size = 0;
};

/// Objects in a packed struct need not be aligned.
template <class T> void put_object(std::byte* place, const T& object) {
  std::memcpy(place, static_cast<const void*>(&object), sizeof object);
}

template <class T> [[nodiscard]] T get_object(const std::byte* place) {
  T object;
  std::memcpy(static_cast<void*>(&object), place, sizeof object);
  return object;
}

} // namespace metarel::runner
