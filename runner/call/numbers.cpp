#include "runner/call/numbers.h"

#include <cmath>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace metarel::runner {
namespace {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;
__extension__ using Float16 = _Float16;
__extension__ using Float128 = __float128;

template <class T, NumberType type> T to_machine(Number number) {
  if constexpr (type == NumberType::boolean) {
    return number != 0 ? 1 : 0;
  } else if constexpr (is_floating(type)) {
    return static_cast<T>(number);
  } else {
    // The x87 unit converts to an integer slowly, as it has to change its rounding mode.
    const auto narrowed = static_cast<double>(number);
    if (std::fabs(narrowed) < 0x1p53) [[likely]] {
      return static_cast<T>(static_cast<std::int64_t>(narrowed));
    }
    return std::isnan(narrowed) ? 0 : static_cast<T>(round_to(type, number));
  }
}

template <class T, NumberType type>
void store_numbers(const Number* from, std::size_t from_step, std::byte* to, std::size_t to_step,
                   std::size_t count) {
  for (std::size_t at = 0; at < count; ++at) {
    const T number = to_machine<T, type>(from[at * from_step]);
    std::memcpy(to + (at * to_step * sizeof(T)), &number, sizeof(T));
  }
}

template <class T, NumberType type>
void load_numbers(const std::byte* from, std::size_t from_step, Number* to, std::size_t to_step,
                  std::size_t count) {
  for (std::size_t at = 0; at < count; ++at) {
    T number;
    std::memcpy(&number, from + (at * from_step * sizeof(T)), sizeof(T));
    if constexpr (type == NumberType::boolean) {
      number &= 1U;
    }
    to[at * to_step] = static_cast<Number>(number);
  }
}

template <class T, NumberType type> void fill_numbers(std::byte* to, std::size_t count) {
  for (std::size_t at = 0; at < count; ++at) {
    const auto junk = static_cast<int>(type == NumberType::boolean ? at % 2 : 41 + (at * 29 % 64));
    const auto number = static_cast<T>(junk);
    std::memcpy(to + (at * sizeof(T)), &number, sizeof(T));
  }
}

template <class T, NumberType type>
constexpr NumberCodec codec{sizeof(T), store_numbers<T, type>, load_numbers<T, type>,
                            fill_numbers<T, type>};

} // namespace

NumberCodec codec_of(NumberType type) {
  using enum NumberType;
  switch (type) {
  case boolean:
    return codec<std::uint8_t, boolean>;
  case int8:
    return codec<std::int8_t, int8>;
  case uint8:
    return codec<std::uint8_t, uint8>;
  case int16:
    return codec<std::int16_t, int16>;
  case uint16:
    return codec<std::uint16_t, uint16>;
  case int32:
    return codec<std::int32_t, int32>;
  case uint32:
    return codec<std::uint32_t, uint32>;
  case int64:
    return codec<std::int64_t, int64>;
  case uint64:
    return codec<std::uint64_t, uint64>;
  case int128:
    return codec<Int128, int128>;
  case uint128:
    return codec<Uint128, uint128>;
  case float16:
    return codec<Float16, float16>;
  case float32:
    return codec<float, float32>;
  case float64:
    return codec<double, float64>;
  case long_double:
    return codec<long double, long_double>;
  case float128:
    return codec<Float128, float128>;
  }
  return {};
}

} // namespace metarel::runner
