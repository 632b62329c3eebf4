#pragma once

#include "core/function.h"

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::report {

/// The user's source files, each read once. A file that cannot be read has no lines, as a report
/// may be made far from the code.
class Sources {
public:
  /// A part of a line, in bytes from its start.
  struct Token {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  [[nodiscard]] std::string_view text_of(const std::string& file);
  /// Without its line ending. Lines count from 1.
  [[nodiscard]] std::optional<std::string_view> line(const std::string& file, unsigned number);
  /// The name, number or operator that starts at the location's column.
  [[nodiscard]] std::optional<Token> token_at(const Location& location);
  /// The same in UTF-16 units. Without the source, it takes the line for ASCII and the token for
  /// one character.
  [[nodiscard]] Token utf16_token_at(const Location& location);

private:
  struct File {
    std::string text;
    std::vector<std::size_t> line_starts;
  };

  const File& load(const std::string& file);

  std::map<std::string, File> files_;
};

} // namespace metarel::report
