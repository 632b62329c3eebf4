#include "report/common/unicode.h"

#include <fmt/core.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

namespace metarel::report {
namespace {

constexpr bool between(char32_t code, char32_t first, char32_t last) {
  return code >= first && code <= last;
}

/// Unicode's own class of unprintable characters would include the joiners that some scripts need.
constexpr bool steers_display(char32_t code) {
  return between(code, 0x80, 0x9f) || code == 0x61c || between(code, 0x200e, 0x200f) ||
         between(code, 0x2028, 0x202e) || between(code, 0x2066, 0x2069) ||
         between(code, 0xfffe, 0xffff);
}

} // namespace

Character first_character(std::string_view text) {
  const auto* const start = reinterpret_cast<const llvm::UTF8*>(text.data());
  const llvm::UTF8* end = start;
  llvm::UTF32 code = 0;
  return llvm::convertUTF8Sequence(&end, start + text.size(), &code, llvm::strictConversion) ==
                 llvm::conversionOK
             ? Character{code, text.substr(0, static_cast<std::size_t>(end - start))}
             : Character{*start, text.substr(0, 1), false};
}

std::string escape_of(char32_t code) { return fmt::format("\\u{:04x}", std::uint32_t{code}); }

std::string printable(std::string_view text) {
  return rewritten(text, [](const Character& character) {
    if (!character.valid || character.code < ' ' || character.code == 0x7f) {
      return fmt::format("\\x{:02x}", std::uint32_t{character.code});
    }
    return steers_display(character.code) ? escape_of(character.code) : std::string();
  });
}

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const std::string_view character = first_character(text).bytes;
    text.remove_prefix(character.size());
    const int columns = llvm::sys::unicode::columnWidthUTF8(character);
    width += columns < 0 ? 1 : static_cast<std::size_t>(columns);
  }
  return width;
}

std::string valid_utf8(std::string_view text) {
  return rewritten(text, [](const Character& one) { return one.valid ? "" : "\uFFFD"; });
}

std::u16string utf16_of(std::string_view text) {
  llvm::SmallVector<llvm::UTF16> units;
  llvm::convertUTF8ToUTF16String(valid_utf8(text), units);
  return {units.begin(), units.end()};
}

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) {
    return std::string(text);
  }
  while (bytes > 0 && between(static_cast<unsigned char>(text[bytes]), 0x80, 0xbf)) {
    --bytes;
  }
  return std::string(text.substr(0, bytes)) + "...";
}

std::string with_stray_bytes(std::string_view text) {
  return rewritten(text, [](const Character& character) {
    return stands_for_byte(character.code)
               ? std::string(1, static_cast<char>(character.code - stray_byte_base))
               : std::string();
  });
}

} // namespace metarel::report
