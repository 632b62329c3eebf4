#include "model/corpus/label_table.h"

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "core/user_text.h"
#include "model/corpus/label_columns.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <tuple>

namespace metarel::model {
namespace {

struct HeadedSheet {
  Sheet sheet;
  std::size_t heading_row = 0;
};

/// The delimiter is the one that reveals a row of headings.
HeadedSheet find_table(std::string_view bytes, const std::string& source) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    throw UserError(source + " is a workbook, not text. Save it as CSV.");
  }
  const std::string text = plain_text(bytes, source);
  for (const char delimiter : {',', ';', '\t'}) {
    Sheet sheet = parse_sheet(text, delimiter);
    const auto headings = std::ranges::find_if(sheet.rows, is_heading_row);
    if (headings == sheet.rows.end()) {
      continue;
    }
    if (sheet.broken) {
      throw UserError(fmt::format("{}, row {}: a quotation mark is misplaced or never closed. Put "
                                  "the whole cell in quotes, and double those inside it.",
                                  source, sheet.rows.size() + 1));
    }
    const auto heading_row = static_cast<std::size_t>(headings - sheet.rows.begin());
    return {std::move(sheet), heading_row};
  }
  throw UserError(source + " has no row of headings. It needs a column headed \"function\" and one "
                           "for each relation, such as \"permutative.same\".");
}

std::vector<std::string> names_in(std::string_view cell) {
  llvm::SmallVector<llvm::StringRef> names;
  llvm::SplitString(cell, names, " ,;+|");
  return {names.begin(), names.end()};
}

void read_cell(const std::string& cell, const Column& column, const std::string& source,
               LabelRow& row) {
  switch (column.kind) {
  case ColumnKind::function:
    row.function = cell;
    break;
  case ColumnKind::file:
    row.file = cell;
    break;
  case ColumnKind::on:
    row.on = names_in(cell);
    break;
  case ColumnKind::of:
    row.of = cell;
    break;
  case ColumnKind::with:
    row.with = cell;
    break;
  case ColumnKind::group:
    row.group = cell;
    break;
  case ColumnKind::variant_of:
    row.variant_of = cell;
    break;
  case ColumnKind::relation:
    if (const std::optional<bool> holds = label_from(cell)) {
      row.labels[column.name] = *holds;
    } else if (!means_unknown(cell)) {
      throw UserError(fmt::format("{}, row {}, column {}: \"{}\" is no label. Write 1 or 0, yes or "
                                  "no, or true or false, or leave the cell empty for unknown.",
                                  source, row.row, column.name, cell));
    }
    break;
  case ColumnKind::notes:
    break;
  }
}

LabelRow read_row(const Cells& cells, std::size_t number, std::span<const Column> columns,
                  const std::string& source) {
  LabelRow row{.row = number};
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (cells[index].empty()) {
      continue;
    }
    if (index >= columns.size()) {
      throw UserError(
          fmt::format("{}, row {}: \"{}\" lies beyond the last of the {} headings. Put a "
                      "cell that holds the delimiter in quotes.",
                      source, number, cells[index], columns.size()));
    }
    read_cell(cells[index], columns[index], source, row);
  }
  if (row.function.empty() && !row.labels.empty()) {
    throw UserError(fmt::format(
        "{}, row {}: it has labels but no function. Name one, or delete the row.", source, number));
  }
  return row;
}

void merge_duplicate(LabelRow& first, const LabelRow& second, const std::string& source) {
  const auto conflict = [&](std::string_view column) {
    return UserError(fmt::format("{}: rows {} and {} are both about \"{}\", and disagree on {}. "
                                 "Correct or delete one.",
                                 source, first.row, second.row, first.function, column));
  };
  for (const auto& [relation, holds] : second.labels) {
    if (first.labels.try_emplace(relation, holds).first->second != holds) {
      throw conflict(relation);
    }
  }
  const auto merge = [&](std::string& kept, const std::string& other, std::string_view column) {
    if (kept.empty()) {
      kept = other;
    } else if (!other.empty() && other != kept) {
      throw conflict(column);
    }
  };
  merge(first.group, second.group, "the group");
  merge(first.variant_of, second.variant_of, "variant_of");
}

} // namespace

LabelTable parse_labels(std::string_view text, const std::string& source,
                        std::span<const std::string> known_relations) {
  const auto [sheet, heading_row] = find_table(text, source);
  const std::vector<Column> columns =
      read_columns(std::span(sheet.rows).subspan(heading_row), source, known_relations);
  LabelTable table{.source = source};
  for (const Column& column : columns) {
    if (column.kind == ColumnKind::relation) {
      table.relations.push_back(column.name);
    } else if (column.kind == ColumnKind::notes && !column.name.empty()) {
      table.warnings.push_back(
          fmt::format("{}: the column \"{}\" is no relation, and is ignored.{}", source,
                      column.name, suggestion(lower_case(column.name), known_relations)));
    }
  }
  if (table.relations.empty()) {
    throw UserError(source + " has no column for a relation. `metarel relations` lists their ids.");
  }
  std::map<std::tuple<std::string, std::string, std::vector<std::string>, std::string, std::string>,
           std::size_t>
      places;
  for (std::size_t index = heading_row + 1; index < sheet.rows.size(); ++index) {
    LabelRow row = read_row(sheet.rows[index], index + 1, columns, source);
    if (row.function.empty()) {
      continue;
    }
    std::vector<std::string> on = row.on;
    std::ranges::sort(on);
    const auto [place, is_new] = places.try_emplace(
        {row.function, row.file, std::move(on), row.of, row.with}, table.rows.size());
    if (is_new) {
      table.rows.push_back(std::move(row));
    } else {
      merge_duplicate(table.rows[place->second], row, source);
    }
  }
  return table;
}

LabelTable read_labels(const std::filesystem::path& folder,
                       std::span<const std::string> known_relations) {
  std::error_code error;
  if (!std::filesystem::is_directory(folder, error)) {
    throw UserError(folder.string() +
                    " is not a folder. A corpus is a folder that holds labels.csv; "
                    "`metarel label` makes one.");
  }
  std::filesystem::path path = folder / "labels.csv";
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (!exists(path, error) && lower_case(entry.path().filename().string()) == "labels.csv") {
      path = entry.path();
    }
  }
  if (!exists(path, error)) {
    throw UserError(fmt::format("{0} has no labels.csv. Write one, or make a corpus with `metarel "
                                "label {0} -o DIR`.",
                                folder.string()));
  }
  return within_memory(path, [&] {
    return parse_labels(read_file(path, most_table_mebibytes), path.string(), known_relations);
  });
}

std::string format_labels(const LabelTable& table) {
  using TextColumn = std::pair<const char*, std::string LabelRow::*>;
  std::vector<TextColumn> extras = {{"variant_of", &LabelRow::variant_of},
                                    {"with", &LabelRow::with}};
  std::erase_if(extras, [&](const TextColumn& column) {
    return std::ranges::all_of(table.rows,
                               [&](const LabelRow& row) { return (row.*column.second).empty(); });
  });
  Cells headings = {"function", "file", "on", "of", "group"};
  std::ranges::transform(extras, std::back_inserter(headings), &TextColumn::first);
  headings.insert(headings.end(), table.relations.begin(), table.relations.end());
  std::string text = format_row(headings);
  for (const LabelRow& row : table.rows) {
    Cells cells = {row.function, row.file, fmt::format("{}", fmt::join(row.on, " ")), row.of,
                   row.group};
    for (const TextColumn& column : extras) {
      cells.push_back(row.*column.second);
    }
    for (const std::string& relation : table.relations) {
      const auto label = row.labels.find(relation);
      cells.push_back(label == row.labels.end() ? "" : std::to_string(label->second ? 1 : 0));
    }
    text += format_row(cells);
  }
  return text;
}

std::string unknown_function_message(const LabelTable& table, const LabelRow& row,
                                     std::span<const std::string> defined) {
  const std::string hint = std::ranges::count(defined, row.function) > 0
                               ? " Another file of the corpus has it: correct the column file."
                               : suggestion(row.function, defined);
  return fmt::format("{}, row {}: {} has no function \"{}\".{}", table.source, row.row,
                     row.file.empty() ? "the corpus" : row.file, row.function,
                     hint.empty() ? " Add its source, or delete the row." : hint);
}

Example make_example(const LabelRow& row, Subject subject) {
  return {std::move(subject), row.file, row.group, row.variant_of, row.labels};
}

} // namespace metarel::model
