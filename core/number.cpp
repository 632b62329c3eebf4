#include "core/number.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <utility>

namespace metarel {
namespace {

struct NumberTraits {
  std::string_view name;
  std::size_t size;
  int digits;
  Number lowest;
  Number highest;
};

template <class T> constexpr NumberTraits traits_for(std::string_view name) {
  using Limits = std::numeric_limits<T>;
  return {name, sizeof(T), Limits::digits, static_cast<Number>(Limits::lowest()),
          static_cast<Number>(Limits::max())};
}

using WidestLimits = std::numeric_limits<Number>;
constexpr Number half_highest = 65504;
constexpr int half_digits = 11;
constexpr int half_least_exponent = -24;

// The 128-bit integers are limited to the values that `Number` holds exactly.
constexpr std::array number_traits = {
    traits_for<bool>("bool"),
    traits_for<std::int8_t>("signed char"),
    traits_for<std::uint8_t>("unsigned char"),
    traits_for<std::int16_t>("short"),
    traits_for<std::uint16_t>("unsigned short"),
    traits_for<std::int32_t>("int"),
    traits_for<std::uint32_t>("unsigned"),
    traits_for<std::int64_t>("long"),
    traits_for<std::uint64_t>("unsigned long"),
    NumberTraits{"__int128", 16, 64, -0x1p64L, 0x1p64L},
    NumberTraits{"unsigned __int128", 16, 64, 0, 0x1p64L},
    NumberTraits{"_Float16", 2, half_digits, -half_highest, half_highest},
    traits_for<float>("float"),
    traits_for<double>("double"),
    traits_for<long double>("long double"),
    NumberTraits{"__float128", 16, WidestLimits::digits, WidestLimits::lowest(),
                 WidestLimits::max()},
};

constexpr std::array<std::pair<std::string_view, NumberType>, 13> type_aliases = {{
    {"char", NumberType::int8},
    {"int8_t", NumberType::int8},
    {"uint8_t", NumberType::uint8},
    {"int16_t", NumberType::int16},
    {"uint16_t", NumberType::uint16},
    {"int32_t", NumberType::int32},
    {"uint32_t", NumberType::uint32},
    {"unsigned int", NumberType::uint32},
    {"int64_t", NumberType::int64},
    {"long long", NumberType::int64},
    {"uint64_t", NumberType::uint64},
    {"unsigned long long", NumberType::uint64},
    {"size_t", NumberType::uint64},
}};

const NumberTraits& traits_of(NumberType type) {
  return number_traits.at(static_cast<std::size_t>(type));
}

Number round_to_half(Number value) {
  if (value == 0 || !std::isfinite(value)) {
    return value;
  }
  const int step = std::max(std::ilogb(value) + 1 - half_digits, half_least_exponent);
  const Number rounded = std::ldexp(std::rint(std::ldexp(value, -step)), step);
  return std::fabs(rounded) > half_highest ? value * WidestLimits::infinity() : rounded;
}

} // namespace

bool is_signed(NumberType type) { return traits_of(type).lowest < 0; }
std::size_t size_of(NumberType type) { return traits_of(type).size; }
int digits_of(NumberType type) { return traits_of(type).digits; }
Number lowest_of(NumberType type) { return traits_of(type).lowest; }
Number highest_of(NumberType type) { return traits_of(type).highest; }
std::string_view name_of(NumberType type) { return traits_of(type).name; }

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
    return round_to_half(value);
  case NumberType::long_double:
  case NumberType::float128:
    return value;
  default:
    // Adding zero turns -0 into 0.
    return std::clamp(std::rint(value), lowest_of(type), highest_of(type)) + 0;
  }
}

std::optional<NumberType> number_type_named(std::string_view name) {
  for (std::size_t index = 0; index < number_traits.size(); ++index) {
    if (number_traits.at(index).name == name) {
      return static_cast<NumberType>(index);
    }
  }
  for (const auto& [alias, type] : type_aliases) {
    if (alias == name) {
      return type;
    }
  }
  return std::nullopt;
}

std::string to_text(Number value, NumberType type) {
  if (std::isnan(value)) {
    return "nan";
  }
  if (!is_floating(type) && value == std::rint(value)) {
    return fmt::format("{:.0f}", value);
  }
  if (type == NumberType::float16 || type == NumberType::float32) {
    return fmt::format("{}", static_cast<float>(value));
  }
  std::string text = fmt::format("{}", static_cast<double>(value));
  if (digits_of(type) > std::numeric_limits<double>::digits &&
      std::strtold(text.c_str(), nullptr) != value) {
    return fmt::format("{:.{}g}", value, WidestLimits::max_digits10);
  }
  return text;
}

} // namespace metarel
