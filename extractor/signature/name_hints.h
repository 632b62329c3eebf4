#pragma once

#include <cstdint>
#include <string_view>

namespace metarel::extractor::signature {

/// What a name suggests. It only breaks ties that the code leaves open.
enum class Hint : std::uint8_t {
  length,
  width, ///< The length of a matrix's rows.
  stride,
  leading_dimension,
  window,
  position,
  mode,
  status,
  scratch,
  output,
  end,
  sorted,
  lower,
  upper,
  coordinate,
};

/// Looks at each word of `snake_case` and `camelCase`, and at the last field of `a.b`.
[[nodiscard]] bool suggests(std::string_view name, Hint hint);

} // namespace metarel::extractor::signature
