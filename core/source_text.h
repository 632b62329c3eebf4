#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace metarel {

inline constexpr unsigned most_source_mebibytes = 64;

/// A source file's text, or nothing if it is missing, special or beyond the limit.
[[nodiscard]] std::string source_text_of(const std::filesystem::path& file);

/// The same text, with its lines. They count from 1, and end at LF, CRLF or CR, as for clang.
class SourceText {
public:
  explicit SourceText(const std::filesystem::path& file) : SourceText(of(source_text_of(file))) {}
  [[nodiscard]] static SourceText of(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::size_t line_count() const { return starts_.size(); }
  [[nodiscard]] bool has_line(std::size_t number) const {
    return number > 0 && number <= line_count();
  }
  [[nodiscard]] std::size_t start_of(std::size_t line) const { return starts_.at(line - 1); }
  /// The line that holds the byte at this offset.
  [[nodiscard]] std::size_t line_at(std::size_t offset) const;
  /// Without its ending. Empty if there is no such line.
  [[nodiscard]] std::string_view line(std::size_t number) const;

private:
  SourceText() = default;

  std::string text_;
  std::vector<std::size_t> starts_;
};

} // namespace metarel
