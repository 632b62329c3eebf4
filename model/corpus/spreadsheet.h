#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::model {

using Cells = std::vector<std::string>;

struct Sheet {
  /// Empty rows included, so that they count as in a spreadsheet. Cells are trimmed.
  std::vector<Cells> rows;
  /// A quote is misplaced or never closed in the row after the last.
  bool broken = false;
};

/// UTF-8 with plain line feeds and no byte order mark, from UTF-8 or marked UTF-16. Encodings of
/// one byte a letter pass as they are. Throws `UserError`, naming `source`, for any other.
[[nodiscard]] std::string plain_text(std::string_view bytes, const std::string& source);

/// Reads plain text, and takes off the apostrophe that `format_row` puts before a formula or a
/// leading space.
[[nodiscard]] Sheet parse_sheet(std::string_view text, char delimiter);

/// One line of comma-separated cells, none of which a spreadsheet would take for a formula.
[[nodiscard]] std::string format_row(std::span<const std::string> cells);

} // namespace metarel::model
