#pragma once

#include "model/features/example.h"

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::model {

/// Over half a million rows, which is far more than can be learnt from.
inline constexpr unsigned most_table_mebibytes = 64;

struct LabelRow {
  std::string function;
  /// Relative to the corpus's folder. Empty: whichever file defines the function.
  std::string file;
  /// Empty: the function's default target.
  std::vector<std::string> on;
  /// Empty: the function's first output.
  std::string of;
  std::string group;
  std::string variant_of;
  Labels labels;
  /// Its row in the spreadsheet, from 1.
  std::size_t row = 0;
  /// For a law between two functions: the other one.
  std::string with;
};

/// A corpus's `labels.csv`.
struct LabelTable {
  /// The file's path, for messages.
  std::string source;
  /// The ids of its relation columns, in their order.
  std::vector<std::string> relations;
  /// No two have the same function, file, `on`, `of` and `with`.
  std::vector<LabelRow> rows;
  /// Whole sentences, such as that a column of notes was ignored.
  std::vector<std::string> warnings;
};

/// Reads a table as spreadsheets save it. Throws `UserError`, naming the place, for a relation that
/// is not among `known_relations`, a cell that is no label, or a conflicting duplicate.
[[nodiscard]] LabelTable parse_labels(std::string_view text, const std::string& source,
                                      std::span<const std::string> known_relations);

/// `parse_labels` of the folder's `labels.csv`, with a clear error where there is none.
[[nodiscard]] LabelTable read_labels(const std::filesystem::path& folder,
                                     std::span<const std::string> known_relations);

/// The text of a `labels.csv`. No cell can be taken for a formula.
[[nodiscard]] std::string format_labels(const LabelTable& table);

/// The message for a row whose function is none of `defined`, with the likeliest spelling.
[[nodiscard]] std::string unknown_function_message(const LabelTable& table, const LabelRow& row,
                                                   std::span<const std::string> defined);

[[nodiscard]] Example make_example(const LabelRow& row, Subject subject);

} // namespace metarel::model
