#pragma once

#include <cstdint>
#include <string_view>

namespace metarel::extractor {

struct SourceToken {
  enum class Kind : std::uint8_t { end, word, literal, mark, directive };

  Kind kind = Kind::end;
  /// A directive's text starts after its `#`. A mark is one character, or `::`.
  std::string_view text;
};

/// Splits C or C++ into tokens, without comments and without preprocessing. It accepts any bytes.
class SourceTokens {
public:
  explicit SourceTokens(std::string_view text) : rest_(text) {}

  [[nodiscard]] SourceToken next();

private:
  void skip_blanks_and_comments();
  [[nodiscard]] std::size_t word_size() const;
  [[nodiscard]] std::size_t quoted_size() const;
  [[nodiscard]] std::size_t raw_string_size(std::size_t quote) const;
  [[nodiscard]] std::size_t directive_size() const;
  std::string_view take(std::size_t size);

  std::string_view rest_;
};

} // namespace metarel::extractor
