#include "model/storage/base64.h"

#include <array>
#include <stdexcept>

namespace metarel::model {
namespace {

constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

constexpr auto base64_values = [] {
  std::array<int, 256> values{};
  values.fill(-1);
  for (std::size_t digit = 0; digit < base64_digits.size(); ++digit) {
    values[static_cast<unsigned char>(base64_digits[digit])] = static_cast<int>(digit);
  }
  return values;
}();

} // namespace

std::string to_base64(std::string_view bytes) {
  std::string text;
  unsigned pending = 0;
  unsigned bits = 0;
  for (const char byte : bytes) {
    pending = (pending << 8U) | static_cast<unsigned char>(byte);
    for (bits += 8; bits >= 6; bits -= 6) {
      text += base64_digits[(pending >> (bits - 6)) & 63U];
    }
  }
  if (bits > 0) {
    text += base64_digits[(pending << (6 - bits)) & 63U];
  }
  text.append((4 - (text.size() % 4)) % 4, '=');
  return text;
}

std::string from_base64(std::string_view text) {
  std::string bytes;
  unsigned pending = 0;
  unsigned bits = 0;
  for (const char digit : text.substr(0, text.find_last_not_of('=') + 1)) {
    const int value = base64_values[static_cast<unsigned char>(digit)];
    if (value < 0) {
      throw std::invalid_argument("a block of bytes is not Base64");
    }
    pending = (pending << 6U) | static_cast<unsigned>(value);
    bits += 6;
    if (bits >= 8) {
      bits -= 8;
      bytes += static_cast<char>(pending >> bits);
    }
  }
  return bytes;
}

} // namespace metarel::model
