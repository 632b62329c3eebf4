#pragma once

#include <string>
#include <string_view>

/// Bytes for the way between processes, and for the cache. Only the same build can read them back.
/// They exist for the types that `serialise.cpp` lists. Equal values give equal bytes.
namespace metarel::driver {

template <typename T> [[nodiscard]] std::string to_bytes(const T& value);

/// Throws `std::exception` for bytes that end too early.
template <typename T> [[nodiscard]] T from_bytes(std::string_view bytes);

} // namespace metarel::driver
