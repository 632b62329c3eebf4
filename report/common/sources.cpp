#include "report/common/sources.h"

#include "report/common/unicode.h"

#include <algorithm>
#include <cctype>

namespace metarel::report {
namespace {

std::size_t token_length(std::string_view rest) {
  const bool is_number = std::isdigit(static_cast<unsigned char>(rest.front())) != 0;
  const auto* word_end = std::ranges::find_if_not(rest, [is_number](char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || byte >= 0x80 || letter == '_' || (is_number && letter == '.');
  });
  if (word_end != rest.begin()) {
    return static_cast<std::size_t>(word_end - rest.begin());
  }
  for (const std::string_view sign : {"<<=", ">>=", "<=", ">=", "==", "!=", "+=", "-=", "*=", "/=",
                                      "%=", "++", "--", "<<", ">>", "&&", "||"}) {
    if (rest.starts_with(sign)) {
      return sign.size();
    }
  }
  return 1;
}

} // namespace

const SourceText& Sources::load(const std::string& file) {
  const auto [entry, is_new] = files_.try_emplace(file, file);
  // Code without debug info is located in its bitcode or object file.
  if (is_new && entry->second.text().find('\0') != std::string::npos) {
    entry->second = SourceText::of({});
  }
  return entry->second;
}

std::optional<std::string_view> Sources::line(const std::string& file, unsigned number) {
  const SourceText& source = load(file);
  return source.has_line(number) ? std::optional(source.line(number)) : std::nullopt;
}

std::optional<Sources::Token> Sources::token_at(const Location& location) {
  const auto text = line(location.file, location.line);
  if (!text || location.column == 0 || location.column > text->size()) {
    return std::nullopt;
  }
  const std::size_t begin = location.column - 1;
  return Token{begin, begin + token_length(text->substr(begin))};
}

Sources::Token Sources::utf16_token_at(const Location& location) {
  if (const auto token = token_at(location)) {
    const std::string_view text = *line(location.file, location.line);
    return {utf16_of(text.substr(0, token->begin)).size(),
            utf16_of(text.substr(0, token->end)).size()};
  }
  const std::size_t end = std::max(location.column, 1U);
  return {end - 1, end};
}

std::optional<Sources::Region> Sources::edited_by(const Mutant& mutant) {
  const std::optional<Token> anchor = token_at(mutant.location);
  if (!mutant.edit || !anchor) {
    return std::nullopt;
  }
  const SourceText& source = load(mutant.location.file);
  const std::string_view text = source.text();
  // A start before the file's wraps around, and so lies beyond its end.
  const std::size_t start = source.start_of(mutant.location.line) + anchor->begin +
                            static_cast<std::size_t>(mutant.edit->offset);
  if (start > text.size() || mutant.edit->length > text.size() - start) {
    return std::nullopt;
  }
  const auto position_of = [&](std::size_t offset) {
    const std::size_t line = source.line_at(offset);
    return Position{line,
                    utf16_of(text.substr(0, offset).substr(source.start_of(line))).size() + 1};
  };
  return Region{position_of(start), position_of(start + mutant.edit->length)};
}

} // namespace metarel::report
