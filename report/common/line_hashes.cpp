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
  char16_t previous = 0;
  for (const char16_t unit : utf16_of(text)) {
    if (unit != ' ' && unit != '\t' && (unit != '\n' || previous != '\r')) {
      units += unit == '\r' ? u'\n' : unit;
    }
    previous = unit;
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
