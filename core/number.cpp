#include "core/number.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace metarel {
namespace {

struct NumberTraits {
  std::size_t size;
  int digits;
  Number lowest;
  Number highest;
};

template <class T> constexpr NumberTraits traits_for() {
  using Limits = std::numeric_limits<T>;
  return {sizeof(T), Limits::digits, static_cast<Number>(Limits::lowest()),
          static_cast<Number>(Limits::max())};
}

using WidestLimits = std::numeric_limits<Number>;
constexpr Number half_highest = 65504;
constexpr int half_digits = 11;
constexpr int half_least_exponent = -24;
constexpr Number bfloat_highest = 3.3895313892515355e38;
constexpr int bfloat_least_exponent = -133;

// The 128-bit integers are limited to the values that `Number` holds exactly.
constexpr std::array<NumberTraits, 17> number_traits = {{
    traits_for<bool>(),
    traits_for<std::int8_t>(),
    traits_for<std::uint8_t>(),
    traits_for<std::int16_t>(),
    traits_for<std::uint16_t>(),
    traits_for<std::int32_t>(),
    traits_for<std::uint32_t>(),
    traits_for<std::int64_t>(),
    traits_for<std::uint64_t>(),
    {16, 64, -two_to(64), two_to(64)},
    {16, 64, 0, two_to(64)},
    {2, half_digits, -half_highest, half_highest},
    traits_for<float>(),
    traits_for<double>(),
    traits_for<long double>(),
    {16, WidestLimits::digits, WidestLimits::lowest(), WidestLimits::max()},
    {2, 8, -bfloat_highest, bfloat_highest},
}};

const NumberTraits& traits_of(NumberType type) {
  return number_traits.at(static_cast<std::size_t>(type));
}

Number round_to_16_bits(const NumberTraits& traits, int least_exponent, Number value) {
  if (value == 0 || !std::isfinite(value)) {
    return value;
  }
  const int step = std::max(std::ilogb(value) + 1 - traits.digits, least_exponent);
  const Number rounded = std::ldexp(std::rint(std::ldexp(value, -step)), step);
  return std::fabs(rounded) > traits.highest ? value * WidestLimits::infinity() : rounded;
}

} // namespace

bool is_signed(NumberType type) { return traits_of(type).lowest < 0; }
std::size_t size_of(NumberType type) { return traits_of(type).size; }
int digits_of(NumberType type) { return traits_of(type).digits; }
Number lowest_of(NumberType type) { return traits_of(type).lowest; }
Number highest_of(NumberType type) { return traits_of(type).highest; }

Number epsilon_of(NumberType type) {
  return is_floating(type) ? std::ldexp(1.0, 1 - digits_of(type)) : 0;
}

Number round_to(NumberType type, Number value) {
  switch (type) {
  case NumberType::float64:
    return static_cast<double>(value);
  case NumberType::float32:
    return static_cast<float>(value);
  case NumberType::float16:
    return round_to_16_bits(traits_of(type), half_least_exponent, value);
  case NumberType::bfloat16:
    return round_to_16_bits(traits_of(type), bfloat_least_exponent, value);
  case NumberType::long_double:
  case NumberType::float128:
    return value;
  default:
    // Adding zero turns -0 into 0.
    return std::min(std::max(std::rint(value), lowest_of(type)), highest_of(type)) + 0;
  }
}

} // namespace metarel
