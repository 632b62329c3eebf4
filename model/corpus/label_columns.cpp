#include "model/corpus/label_columns.h"

#include "core/error.h"
#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace metarel::model {
namespace {

constexpr std::array<std::pair<std::string_view, ColumnKind>, 11> fixed_headings = {{
    {"function", ColumnKind::function},
    {"function_name", ColumnKind::function},
    {"method", ColumnKind::function},
    {"method_name", ColumnKind::function},
    {"name", ColumnKind::function},
    {"file", ColumnKind::file},
    {"on", ColumnKind::on},
    {"of", ColumnKind::of},
    {"with", ColumnKind::with},
    {"group", ColumnKind::group},
    {"variant_of", ColumnKind::variant_of},
}};

/// The headings of Kanewala, Bieman and Ben-Hur's table.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> published_headings = {{
    {"mr_add", "additive.rises"},
    {"mr_mul", "multiplicative.rises"},
    {"mr_per", "permutative.same"},
    {"mr_inc", "inclusive.rises"},
    {"mr_exc", "exclusive.falls"},
    {"mr_inv", "invertive.falls"},
}};

std::string heading_key(std::string_view heading) {
  std::string key = lower_case(heading);
  std::ranges::replace(key, ' ', '_');
  return key;
}

Column column_headed(const std::string& heading, std::span<const std::string> known_relations) {
  const std::string key = heading_key(heading);
  for (const auto& [fixed, kind] : fixed_headings) {
    if (key == fixed) {
      return {kind, heading};
    }
  }
  for (const auto& [published, relation] : published_headings) {
    if (key == published) {
      return {ColumnKind::relation, std::string(relation)};
    }
  }
  for (const std::string& relation : known_relations) {
    if (key == heading_key(relation)) {
      return {ColumnKind::relation, relation};
    }
  }
  return {ColumnKind::notes, heading};
}

bool is_meant_as_relation(std::span<const Cells> rows, std::size_t column) {
  const std::string& heading = rows.front()[column];
  const std::size_t dot = heading.find('.');
  if (dot != std::string::npos && dot + 1 < heading.size() &&
      heading.find(' ') == std::string::npos) {
    return true;
  }
  std::size_t labels = 0;
  for (const Cells& row : rows.subspan(1)) {
    if (column < row.size() && !means_unknown(row[column])) {
      if (!label_from(row[column])) {
        return false;
      }
      ++labels;
    }
  }
  return labels > 0;
}

} // namespace

bool is_heading_row(const Cells& row) {
  return std::ranges::count_if(row, [](const std::string& cell) { return !cell.empty(); }) > 1 &&
         std::ranges::any_of(row, [](const std::string& cell) {
           return column_headed(cell, {}).kind == ColumnKind::function;
         });
}

std::optional<bool> label_from(std::string_view cell) {
  std::string word = lower_case(cell);
  if (word == "yes" || word == "y" || word == "true") {
    return true;
  }
  if (word == "no" || word == "n" || word == "false") {
    return false;
  }
  std::ranges::replace(word, ',', '.');
  double number = 0;
  const char* const end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, number);
  if (error != std::errc() || stop != end || (number != 0 && number != 1)) {
    return std::nullopt;
  }
  return number == 1;
}

bool means_unknown(std::string_view cell) {
  return cell.empty() || is_in_list(lower_case(cell), "na n/a #n/a nan - ? unknown");
}

std::vector<Column> read_columns(std::span<const Cells> rows, const std::string& source,
                                 std::span<const std::string> known_relations) {
  std::vector<Column> columns;
  for (const std::string& heading : rows.front()) {
    Column column = column_headed(heading, known_relations);
    const std::size_t number = columns.size() + 1;
    if (column.kind == ColumnKind::notes && is_meant_as_relation(rows, columns.size())) {
      if (heading.empty()) {
        throw UserError(fmt::format(
            "{}: column {} has labels but no heading. Give it a relation's id.", source, number));
      }
      throw UserError(fmt::format("{}: column {} names the unknown relation \"{}\".{} `metarel "
                                  "relations` lists the ids, and metarel.toml can add your own.",
                                  source, number, heading,
                                  suggestion(lower_case(heading), known_relations)));
    }
    const auto earlier = std::ranges::find_if(columns, [&](const Column& other) {
      return other.kind == column.kind && column.kind != ColumnKind::notes &&
             (column.kind != ColumnKind::relation || other.name == column.name);
    });
    if (earlier != columns.end()) {
      throw UserError(fmt::format("{}: columns {} and {} both mean \"{}\". Remove one.", source,
                                  earlier - columns.begin() + 1, number, column.name));
    }
    columns.push_back(std::move(column));
  }
  return columns;
}

} // namespace metarel::model
