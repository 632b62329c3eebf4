#include "report/common/unicode.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace metarel::report {
namespace {

constexpr bool between(char32_t code, char32_t first, char32_t last) {
  return code >= first && code <= last;
}

constexpr bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80;
}

constexpr bool is_printable_ascii(char byte) { return byte >= ' ' && byte <= '~'; }

constexpr bool steers_display(char32_t code) {
  return between(code, 0x80, 0x9f) || code == 0x61c || between(code, 0x200e, 0x200f) ||
         between(code, 0x2028, 0x202e) || between(code, 0x2066, 0x2069) ||
         between(code, 0xfffe, 0xffff);
}

/// Combining accents take no column, and East Asian scripts and emoji take two.
constexpr std::size_t columns_of(char32_t code) {
  if (between(code, 0x300, 0x36f)) {
    return 0;
  }
  const bool wide = between(code, 0x2e80, 0xa4cf) || between(code, 0xac00, 0xd7a3) ||
                    between(code, 0xff00, 0xff60) || between(code, 0x1f300, 0x3fffd);
  return wide ? 2 : 1;
}

template <class Visit> void for_each_character(std::string_view text, const Visit& visit) {
  while (!text.empty()) {
    const Character character = first_character(text);
    visit(character, text.substr(0, character.bytes));
    text.remove_prefix(character.bytes);
  }
}

} // namespace

Character first_character(std::string_view text) {
  const char32_t lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) {
    return {lead, 1, true};
  }
  const Character stray{lead, 1, false};
  const std::size_t bytes = lead >= 0xf0 ? 4 : (lead >= 0xe0 ? 3 : 2);
  if (!between(lead, 0xc2, 0xf4) || text.size() < bytes) {
    return stray;
  }
  char32_t code = lead & (0x7fU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if (!is_continuation(byte)) {
      return stray;
    }
    code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3fU);
  }
  constexpr std::array<char32_t, 5> least_code{0, 0, 0x80, 0x800, 0x10000};
  const bool valid =
      between(code, least_code.at(bytes), 0x10ffff) && !between(code, 0xd800, 0xdfff);
  return valid ? Character{code, bytes, true} : stray;
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, is_printable_ascii)) {
    return std::string(text);
  }
  std::string result;
  for_each_character(text, [&](const Character& character, std::string_view bytes) {
    const auto code = static_cast<std::uint32_t>(character.code);
    if (!character.valid || code < ' ' || code == 0x7f) {
      result += fmt::format("\\x{:02x}", code);
    } else if (steers_display(character.code)) {
      result += fmt::format("\\u{:04x}", code);
    } else {
      result += bytes;
    }
  });
  return result;
}

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  for_each_character(text, [&](const Character& character, std::string_view) {
    width += columns_of(character.code);
  });
  return width;
}

std::size_t utf16_length(std::string_view text) {
  std::size_t length = 0;
  for_each_character(text, [&](const Character& character, std::string_view) {
    length += character.code > 0xffff ? 2 : 1;
  });
  return length;
}

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) {
    return std::string(text);
  }
  while (bytes > 0 && is_continuation(text[bytes])) {
    --bytes;
  }
  return std::string(text.substr(0, bytes)) + "...";
}

std::string with_stray_bytes(std::string_view text) {
  constexpr char lead_byte = '\xee';
  if (text.find(lead_byte) == std::string_view::npos) {
    return std::string(text);
  }
  std::string result;
  for_each_character(text, [&](const Character& character, std::string_view bytes) {
    if (stands_for_byte(character.code)) {
      result += static_cast<char>(character.code - stray_byte_base);
    } else {
      result += bytes;
    }
  });
  return result;
}

} // namespace metarel::report
