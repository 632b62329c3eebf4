#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace metarel {

/// Holds every 64-bit integer and every `float`, `double` and `long double` exactly.
using Number = long double;

enum class NumberType : std::uint8_t {
  boolean,
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
  int64,
  uint64,
  int128,
  uint128,
  float16,
  float32,
  float64,
  long_double,
  float128,
  bfloat16,
};

[[nodiscard]] constexpr double two_to(int exponent) {
  double power = 1;
  for (int left = exponent; left != 0; left += exponent < 0 ? 1 : -1) {
    power *= exponent < 0 ? 0.5 : 2;
  }
  return power;
}

[[nodiscard]] constexpr bool is_floating(NumberType type) { return type >= NumberType::float16; }
[[nodiscard]] bool is_signed(NumberType type);
[[nodiscard]] std::size_t size_of(NumberType type);

/// Binary digits of precision, at most those of `Number`.
[[nodiscard]] int digits_of(NumberType type);
/// The gap between 1 and the next value; zero for integers.
[[nodiscard]] Number epsilon_of(NumberType type);
[[nodiscard]] Number lowest_of(NumberType type);
[[nodiscard]] Number highest_of(NumberType type);

/// The value of `type` nearest to `value`. Integers saturate.
[[nodiscard]] Number round_to(NumberType type, Number value);

/// A spelling that C and C++ accept without a header, such as `unsigned short`.
[[nodiscard]] std::string_view name_of(NumberType type);
/// Accepts `name_of`'s spellings and the names of `<stdint.h>`.
[[nodiscard]] std::optional<NumberType> number_type_named(std::string_view name);

/// The shortest decimal text that reads back as the same value of `type`.
[[nodiscard]] std::string to_text(Number value, NumberType type = NumberType::float64);

} // namespace metarel
