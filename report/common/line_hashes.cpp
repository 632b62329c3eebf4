#include "report/common/line_hashes.h"

#include "report/common/unicode.h"

#include <fmt/core.h>

#include <cstdint>
#include <map>

namespace metarel::report {
namespace {

/// In UTF-16, without spaces and tabs, and with a line feed for each line ending.
std::u16string hashed_units_of(std::string_view text) {
  std::u16string units;
  while (!text.empty()) {
    const Character character = first_character(text);
    const char32_t code = character.valid ? character.code : 0xfffd;
    if (code > 0xffff) {
      units += static_cast<char16_t>(0xd800 + ((code - 0x10000) >> 10U));
      units += static_cast<char16_t>(0xdc00 + (code & 0x3ffU));
    } else if (code != ' ' && code != '\t' && !text.starts_with("\r\n")) {
      units += code == '\r' ? u'\n' : static_cast<char16_t>(code);
    }
    text.remove_prefix(character.bytes);
  }
  return units;
}

} // namespace

std::vector<std::string> line_hashes_of(std::string_view text) {
  // Each is a polynomial in the units from the line's start on, and a count that tells equal ones
  // apart. Beyond a mark for the end of the text, the units are zero.
  constexpr std::size_t window = 100;
  constexpr std::uint64_t base = 37;
  constexpr char16_t end_mark = 0xffff;
  const std::u16string units = hashed_units_of(text) + end_mark + std::u16string(window - 1, 0);
  std::vector<std::string> hashes;
  std::map<std::uint64_t, std::size_t> counts;
  for (std::size_t start = 0; start + window <= units.size(); ++start) {
    if (start == 0 || units[start - 1] == '\n') {
      std::uint64_t hash = 0;
      for (const char16_t unit : std::u16string_view(units).substr(start, window)) {
        hash = (hash * base) + unit;
      }
      hashes.push_back(fmt::format("{:x}:{}", hash, ++counts[hash]));
    }
  }
  return hashes;
}

} // namespace metarel::report
