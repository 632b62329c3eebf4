#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::extractor {

struct SourceToken {
  enum class Kind : std::uint8_t { end, word, literal, mark, directive };

  Kind kind = Kind::end;
  /// That of a directive is all of it, from its `#`.
  std::string_view text;
};

/// Clang's lexer, without a preprocessor, for text that is not being compiled.
class SourceTokens {
public:
  /// The text must outlive it.
  explicit SourceTokens(const std::string& text, std::size_t start = 0);
  SourceTokens(const SourceTokens&) = delete;
  SourceTokens& operator=(const SourceTokens&) = delete;
  ~SourceTokens();

  [[nodiscard]] SourceToken next();
  /// Those that `next` has passed over.
  [[nodiscard]] const std::vector<std::string_view>& comments() const { return comments_; }

private:
  struct Reader;

  std::unique_ptr<Reader> reader_;
  std::vector<std::string_view> comments_;
};

} // namespace metarel::extractor
