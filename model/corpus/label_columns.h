#pragma once

#include "model/corpus/spreadsheet.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::model {

enum class ColumnKind : std::uint8_t {
  function,
  file,
  on,
  of,
  with,
  group,
  variant_of,
  relation,
  notes
};

struct Column {
  ColumnKind kind = ColumnKind::notes;
  /// A relation's id, or else the heading as it was written.
  std::string name;
};

/// Whether the row can be the table's headings: it has a column of functions, and another.
[[nodiscard]] bool is_heading_row(const Cells& row);

/// 1, yes or true, or 0, no or false, in any letter case and number format.
[[nodiscard]] std::optional<bool> label_from(std::string_view cell);

/// Whether the cell is empty, or holds what people and programs write for that, such as `NA`.
[[nodiscard]] bool means_unknown(std::string_view cell);

/// What each column holds, from the headings in the first row and the cells below them. Throws
/// `UserError` for a column that is repeated, or that is meant as a relation and names none.
[[nodiscard]] std::vector<Column> read_columns(std::span<const Cells> rows,
                                               const std::string& source,
                                               std::span<const std::string> known_relations);

} // namespace metarel::model
