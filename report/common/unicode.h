#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace metarel::report {

struct Character {
  /// Where it is not valid, the one byte that was read.
  char32_t code = 0;
  std::size_t bytes = 1;
  bool valid = true;
};

/// The first character of a text that is not empty.
[[nodiscard]] Character first_character(std::string_view text);

/// Valid UTF-8 on one line that cannot steer a terminal: control characters, marks that reorder
/// text and stray bytes become escapes such as `\x1b`.
[[nodiscard]] std::string printable(std::string_view text);

/// The columns that a printable text takes on a terminal.
[[nodiscard]] std::size_t width_of(std::string_view text);

/// The text's length as JavaScript and SARIF count it.
[[nodiscard]] std::size_t utf16_length(std::string_view text);

/// At most `bytes` of the text, cut between characters, and "..." if any is left out.
[[nodiscard]] std::string shortened(std::string_view text, std::size_t bytes);

/// JSON must be valid UTF-8, and file names need not be. So JSON holds a stray byte B as the
/// private character U+EF00 + B, and `with_stray_bytes` restores it.
constexpr char32_t stray_byte_base = 0xef00;
[[nodiscard]] constexpr bool stands_for_byte(char32_t code) {
  return code >= stray_byte_base + 0x80 && code <= stray_byte_base + 0xff;
}
[[nodiscard]] std::string with_stray_bytes(std::string_view text);

} // namespace metarel::report
