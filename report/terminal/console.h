#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace metarel::report {

enum class Style : std::uint8_t { plain, bold, dim, good, bad, warning, note };

/// A cell with `none` is not padded, so the next one follows at once.
enum class Align : std::uint8_t { left, right, none };

/// Builds text for a terminal. All that it is given is made `printable`.
class Console {
public:
  struct Cell {
    std::string text;
    Style style = Style::plain;
    Align align = Align::left;
  };
  using Row = std::vector<Cell>;

  explicit Console(bool colour) : colour_(colour) {}

  Console& put(std::string_view text, Style style = Style::plain);
  Console& spaces(std::size_t count);
  void end_line();
  void line(std::string_view text, Style style = Style::plain) { put(text, style).end_line(); }
  /// Continues the line with a text that may have several. The later ones are indented.
  void lines(std::string_view text, std::size_t indent, Style style = Style::plain);
  /// One empty line before whatever comes next, unless that is the first text.
  void gap() { wants_gap_ = has_text_; }

  /// The rows, each as a finished line, in aligned columns. A column of empty cells is left out.
  [[nodiscard]] std::vector<std::string> lay_out(const std::vector<Row>& rows,
                                                 std::size_t indent) const;
  void add_laid_out(std::string_view finished_line);
  void table(const std::vector<Row>& rows, std::size_t indent);

  /// The text since the last call.
  [[nodiscard]] std::string take() { return std::exchange(text_, {}); }

private:
  void begin_text();

  bool colour_;
  bool has_text_ = false;
  bool wants_gap_ = false;
  std::string text_;
};

} // namespace metarel::report
