#pragma once

#include <cstdint>
#include <string_view>

namespace metarel::extractor::signature {

/// What a name suggests. It only breaks ties that the code leaves open.
enum class Hint : std::uint8_t {
  length,
  width, ///< The length of a matrix's rows.
  height,
  degree,    ///< One less than a count.
  range_end, ///< The `high` of `sort(a, low, high)`.
  coefficients,
  bytes,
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

/// Whether the name joins the array's own with a word for the hint: `incx`, `lda`, `b_len`, `n2`.
[[nodiscard]] bool is_named_after(std::string_view name, std::string_view array, Hint hint);

} // namespace metarel::extractor::signature
