// Reads the tables that are built into the program.
#pragma once

#include "core/text.h"

#include <algorithm>
#include <string_view>
#include <vector>

namespace metarel::laws {

using Row = std::vector<std::string_view>;

/// Trimmed. Only `|` parts empty ones too.
[[nodiscard]] inline Row parts_of(std::string_view text, char separator) {
  Row parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    if (const std::string_view part = trim(text.substr(start, end - start));
        !part.empty() || separator == '|') {
      parts.push_back(part);
    }
    start = end + 1;
  }
  return parts;
}

/// The columns of each line that is no comment.
[[nodiscard]] inline std::vector<Row> rows_of(std::string_view text) {
  std::vector<Row> rows;
  for (const std::string_view line : parts_of(text, '\n')) {
    if (!line.starts_with('#')) {
      rows.push_back(parts_of(line, '|'));
    }
  }
  return rows;
}

} // namespace metarel::laws
