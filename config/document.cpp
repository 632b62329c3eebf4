#include "config/document.h"

#include "config/toml_syntax.h"
#include "core/error.h"
#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace metarel::config {
namespace {

/// False for the later bytes of a UTF-8 sequence.
bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

std::string without_mark_and_returns(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) {
    text.remove_prefix(byte_order_mark.size());
  }
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!text.substr(at).starts_with("\r\n")) {
      plain += text[at];
    }
  }
  return plain;
}

/// The line around the column, and a caret below it.
std::string excerpt_of(std::string_view line, Place place) {
  constexpr unsigned reach = 100;
  std::string shown;
  std::string margin;
  unsigned column = 0;
  for (const char byte : line) {
    column += static_cast<unsigned>(starts_character(byte));
    if (column + reach < place.column || column > place.column + reach) {
      continue;
    }
    shown += static_cast<unsigned char>(byte) < ' ' || byte == '\x7F' ? ' ' : byte;
    if (starts_character(byte) && column < place.column) {
      margin += ' ';
    }
  }
  return fmt::format("{:5} | {}\n      | {}^", place.line, shown, margin);
}

/// How many bytes a piece of a basic string takes in the file, and how many it stands for.
std::pair<std::size_t, std::size_t> sizes_of_escape(std::string_view text) {
  const char kind = text.size() > 1 ? text[1] : '\0';
  if (kind == 'u' || kind == 'U') {
    const std::size_t digits = kind == 'u' ? 4 : 8;
    const auto code = std::strtoul(std::string(text.substr(2, digits)).c_str(), nullptr, 16);
    const auto longer = std::ranges::count_if(std::initializer_list{0x80UL, 0x800UL, 0x10000UL},
                                              [&](auto first) { return code >= first; });
    return {digits + 2, 1 + static_cast<std::size_t>(longer)};
  }
  const std::size_t next = std::min(text.find_first_not_of(" \t\n", 1), text.size());
  return next > 1 ? std::pair{next, 0UL} : std::pair{2UL, 1UL};
}

} // namespace

Document::Document(std::string_view text, std::string file)
    : file_(std::move(file)), text_(without_mark_and_returns(text)) {
  std::variant<Setting, SyntaxError> parsed = parse_toml(text_);
  if (const auto* error = std::get_if<SyntaxError>(&parsed)) {
    const std::string_view line = trim(line_at(error->place.line));
    if (text_.starts_with("\xFF\xFE") || text_.starts_with("\xFE\xFF")) {
      throw UserError(fmt::format("{} is in UTF-16. Save it as UTF-8.", file_));
    }
    const std::string_view key = line.substr(0, line.find_first_of("=#"));
    const bool unquoted =
        key.find('"') == std::string::npos &&
        (key.starts_with("[function.") || !std::ranges::all_of(key, starts_character));
    fail(error->place,
         error->message + (unquoted ? R"( Quote the name, as in [function."stats::*"].)" : ""));
  }
  root_ = std::get<Setting>(std::move(parsed));
}

std::string Document::origin_of(const Setting& setting) const {
  return fmt::format("{}:{}", file_, setting.key_place.line);
}

void Document::fail(Place place, std::string_view message) const {
  throw UserError(fmt::format("{}:{}:{}: {}\n{}", file_, place.line, place.column, message,
                              excerpt_of(line_at(place.line), place)));
}

Place Document::place_within(const Setting& string, std::size_t offset) const {
  std::string_view rest = std::string_view(text_).substr(offset_of(string.place));
  const auto skip = [&](std::size_t count) { rest.remove_prefix(std::min(count, rest.size())); };
  const bool has_escapes = rest.starts_with('"');
  if (rest.starts_with(R"(""")") || rest.starts_with("'''")) {
    skip(rest.substr(3).starts_with('\n') ? 4 : 3);
  } else {
    skip(1);
  }
  for (std::size_t passed = 0; !rest.empty();) {
    const auto [written, meant] =
        has_escapes && rest.starts_with('\\') ? sizes_of_escape(rest) : std::pair{1UL, 1UL};
    passed += meant;
    if (passed > offset) {
      break;
    }
    skip(written);
  }
  return place_of(text_.size() - rest.size());
}

std::size_t Document::offset_of(Place place) const {
  std::size_t at = 0;
  for (Place here; at < text_.size() && (here < place || !starts_character(text_[at])); ++at) {
    if (text_[at] == '\n') {
      here = {here.line + 1, 1};
    } else if (starts_character(text_[at])) {
      ++here.column;
    }
  }
  return at;
}

Place Document::place_of(std::size_t offset) const {
  const std::string_view before = std::string_view(text_).substr(0, offset);
  const std::string_view last_line = before.substr(before.rfind('\n') + 1);
  return {1 + static_cast<unsigned>(std::ranges::count(before, '\n')),
          1 + static_cast<unsigned>(std::ranges::count_if(last_line, starts_character))};
}

std::string_view Document::line_at(unsigned line) const {
  const std::string_view rest = std::string_view(text_).substr(offset_of({line, 1}));
  return rest.substr(0, rest.find('\n'));
}

} // namespace metarel::config
