#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace metarel::config {

/// Both count from 1. Columns are in characters.
struct Place {
  unsigned line = 1;
  unsigned column = 1;

  auto operator<=>(const Place&) const = default;
};

/// A TOML value, with where it is written.
struct Setting {
  struct Table {};
  struct List {};
  struct Date {};

  /// An item of a list has the list's key.
  std::string key;
  Place key_place;
  Place place;
  std::variant<Table, List, Date, bool, std::int64_t, double, std::string> value;
  /// A table's entries or a list's items, as they are ordered in the file.
  std::vector<Setting> parts;

  template <class T> [[nodiscard]] bool is() const { return std::holds_alternative<T>(value); }
};

/// A parsed TOML file that can point at its own text. Every failure is a `UserError`.
class Document {
public:
  Document(std::string_view text, std::string file);

  [[nodiscard]] const Setting& root() const { return root_; }
  /// `file:line`
  [[nodiscard]] std::string origin_of(const Setting& setting) const;

  /// Shows the file, the line and the column, then that line with a caret under the place.
  [[noreturn]] void fail(Place place, std::string_view message) const;
  /// The place of one byte of a string's value, which escapes and line breaks may have moved.
  [[nodiscard]] Place place_within(const Setting& string, std::size_t offset) const;

private:
  [[nodiscard]] std::size_t offset_of(Place place) const;
  [[nodiscard]] Place place_of(std::size_t offset) const;
  [[nodiscard]] std::string_view line_at(unsigned line) const;

  std::string file_;
  std::string text_;
  Setting root_;
};

} // namespace metarel::config
