#pragma once

#include "core/function.h"
#include "core/mutant.h"
#include "core/source_text.h"

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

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

  /// Both count from 1, and the column counts UTF-16 units.
  struct Position {
    std::size_t line = 1;
    std::size_t column = 1;
  };
  /// Its end is the first place after it.
  struct Region {
    Position start;
    Position end;
  };

  [[nodiscard]] std::string_view text_of(const std::string& file) { return load(file).text(); }
  /// Without its ending. Lines count from 1.
  [[nodiscard]] std::optional<std::string_view> line(const std::string& file, unsigned number);
  /// The name, number or operator that starts at the location's column.
  [[nodiscard]] std::optional<Token> token_at(const Location& location);
  /// The same in UTF-16 units. Without the source, it takes the line for ASCII and the token for
  /// one character.
  [[nodiscard]] Token utf16_token_at(const Location& location);
  /// What the mutant's edit replaces. None without an edit, or if the source has no such place.
  [[nodiscard]] std::optional<Region> edited_by(const Mutant& mutant);

private:
  const SourceText& load(const std::string& file);

  std::map<std::string, SourceText> files_;
};

} // namespace metarel::report
