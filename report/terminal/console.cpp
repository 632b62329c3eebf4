#include "report/terminal/console.h"

#include "report/common/unicode.h"
#include "report/terminal/run.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace metarel::report {
namespace {

constexpr std::array<std::string_view, 7> style_codes = {
    "", "\x1b[1m", "\x1b[2m", "\x1b[32m", "\x1b[1;31m", "\x1b[1;33m", "\x1b[36m"};

/// One longer cell pushes its own row along, rather than all of them.
constexpr std::size_t widest_column = 72;

} // namespace

bool wants_colour(int descriptor) {
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(descriptor) == 1 && (no_colour == nullptr || *no_colour == '\0') &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void Console::begin_text() {
  if (std::exchange(wants_gap_, false)) {
    text_ += '\n';
  }
  has_text_ = true;
}

Console& Console::put(std::string_view text, Style style) {
  begin_text();
  const bool styled = colour_ && style != Style::plain && !text.empty();
  text_ += styled ? style_codes.at(static_cast<std::size_t>(style)) : "";
  text_ += printable(text);
  text_ += styled ? "\x1b[0m" : "";
  return *this;
}

Console& Console::spaces(std::size_t count) {
  begin_text();
  text_.append(count, ' ');
  return *this;
}

void Console::end_line() {
  text_.erase(text_.find_last_not_of(' ') + 1);
  text_ += '\n';
}

void Console::lines(std::string_view text, std::size_t indent, Style style) {
  text = text.substr(0, text.find_last_not_of("\r\n") + 1);
  while (true) {
    const std::size_t end = text.find('\n');
    std::string part(text.substr(0, end));
    std::erase(part, '\r');
    std::ranges::replace(part, '\t', ' ');
    line(part, style);
    if (end == std::string_view::npos) {
      return;
    }
    text.remove_prefix(end + 1);
    spaces(indent);
  }
}

std::vector<std::string> Console::lay_out(const std::vector<Row>& rows, std::size_t indent) const {
  const auto width = [](const Cell& cell) { return width_of(printable(cell.text)); };
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::size_t own = width(row[column]);
      widths[column] = std::max(widths[column], own > widest_column ? 1 : own);
    }
  }
  std::vector<std::string> finished;
  for (const Row& row : rows) {
    Console draft(colour_);
    draft.spaces(indent);
    for (std::size_t column = 0; column < row.size(); ++column) {
      const Cell& cell = row[column];
      const std::size_t padding = widths[column] - std::min(widths[column], width(cell));
      if (widths[column] > 0) {
        draft.spaces(cell.align == Align::right ? padding : 0).put(cell.text, cell.style);
        draft.spaces((cell.align == Align::left ? padding : 0) + 2);
      }
    }
    draft.end_line();
    finished.push_back(draft.take());
  }
  return finished;
}

void Console::add_laid_out(std::string_view finished_line) {
  begin_text();
  text_ += finished_line;
}

void Console::table(const std::vector<Row>& rows, std::size_t indent) {
  for (const std::string& finished_line : lay_out(rows, indent)) {
    add_laid_out(finished_line);
  }
}

} // namespace metarel::report
