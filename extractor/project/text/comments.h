#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace metarel::extractor {

/// Finds the comments above the definitions of one source file.
class Comments {
public:
  explicit Comments(std::string text);
  Comments(const Comments&) = delete;
  Comments(Comments&&) = delete;
  Comments& operator=(const Comments&) = delete;
  Comments& operator=(Comments&&) = delete;
  ~Comments() = default;

  /// Without its markers; empty if there is none. `line` holds the function's name, and its return
  /// type or template head may come between. Comments that follow each other are one, whatever
  /// their styles, less the lines for other tools, such as `NOLINTNEXTLINE`.
  [[nodiscard]] std::string above(unsigned line) const;

private:
  std::string text_;
  /// Trimmed.
  std::vector<std::string_view> lines_;
};

} // namespace metarel::extractor
