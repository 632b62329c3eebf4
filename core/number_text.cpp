#include "core/number.h"

#include "core/text.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <utility>

namespace metarel {
namespace {

/// For each `NumberType`.
constexpr std::array<std::string_view, 17> type_names = {
    "bool",           "signed char", "unsigned char",     "short",
    "unsigned short", "int",         "unsigned",          "long",
    "unsigned long",  "__int128",    "unsigned __int128", "_Float16",
    "float",          "double",      "long double",       "__float128",
    "__bf16"};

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

} // namespace

std::string_view name_of(NumberType type) { return type_names.at(static_cast<std::size_t>(type)); }

std::optional<NumberType> number_type_named(std::string_view name) {
  for (const auto& [alias, type] : type_aliases) {
    if (alias == name) {
      return type;
    }
  }
  return enumerator_named<NumberType>(type_names, name);
}

std::string to_text(Number value, NumberType type) {
  if (std::isnan(value)) {
    return "nan";
  }
  if (!is_floating(type) && value == std::rint(value)) {
    return fmt::format("{:.0f}", value);
  }
  if (is_floating(type) && size_of(type) <= sizeof(float)) {
    return fmt::format("{}", static_cast<float>(value));
  }
  std::string text = fmt::format("{}", static_cast<double>(value));
  if (digits_of(type) > std::numeric_limits<double>::digits &&
      std::strtold(text.c_str(), nullptr) != value) {
    return fmt::format("{:.{}g}", value, std::numeric_limits<Number>::max_digits10);
  }
  return text;
}

} // namespace metarel
