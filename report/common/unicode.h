#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Users' text need not be valid UTF-8. A byte that is part of no character is called stray.

namespace metarel::report {

struct Character {
  /// Where it is not valid, the stray byte.
  char32_t code = 0;
  std::string_view bytes;
  bool valid = true;
};

/// The first character of a text that is not empty.
[[nodiscard]] Character first_character(std::string_view text);

/// The text, with each character for which `replacement` gives a string exchanged for that.
[[nodiscard]] std::string rewritten(std::string_view text, const auto& replacement) {
  std::string result;
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t byte = static_cast<unsigned char>(text[at]);
    const Character character =
        byte < 0x80 ? Character{byte, text.substr(at, 1)} : first_character(text.substr(at));
    if (const std::string other = replacement(character); !other.empty()) {
      result.append(text, kept, at - kept) += other;
      kept = at + character.bytes.size();
    }
    at += character.bytes.size();
  }
  return std::move(result.append(text, kept));
}

/// Such as `\u202e`.
[[nodiscard]] std::string escape_of(char32_t code);

/// Valid UTF-8 on one line that cannot steer a terminal: control characters, marks that reorder
/// text and stray bytes become escapes such as `\x1b`.
[[nodiscard]] std::string printable(std::string_view text);

/// The columns that a printable text takes on a terminal.
[[nodiscard]] std::size_t width_of(std::string_view text);

/// Both have U+FFFD for stray bytes. JavaScript and SARIF count in UTF-16.
[[nodiscard]] std::string valid_utf8(std::string_view text);
[[nodiscard]] std::u16string utf16_of(std::string_view text);

/// At most `bytes` of the text, cut between characters, and "..." if any is left out.
[[nodiscard]] std::string shortened(std::string_view text, std::size_t bytes);

/// JSON must be valid UTF-8, and file names need not be. So a report holds a stray byte B as the
/// private character U+EF00 + B, and `with_stray_bytes` restores it.
constexpr char32_t stray_byte_base = 0xef00;
[[nodiscard]] constexpr bool stands_for_byte(char32_t code) {
  return code >= stray_byte_base + 0x80 && code <= stray_byte_base + 0xff;
}
[[nodiscard]] std::string with_stray_bytes(std::string_view text);

} // namespace metarel::report
