#include "report/common/sources.h"

#include "core/error.h"
#include "core/files.h"
#include "report/common/unicode.h"

#include <algorithm>
#include <cctype>
#include <cstdint>

namespace metarel::report {
namespace {

constexpr std::uintmax_t largest_source_bytes = 64U << 20U;

std::string read_source(const std::string& file) {
  std::error_code error;
  // This also fails for a device or a pipe, which might never end.
  if (std::filesystem::file_size(file, error) > largest_source_bytes || error) {
    return {};
  }
  try {
    std::string text = read_file(file);
    // Code without debug info is located in its bitcode or object file.
    return text.find('\0') == std::string::npos ? text : std::string();
  } catch (const UserError&) {
    return {};
  }
}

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

const Sources::File& Sources::load(const std::string& file) {
  const auto [entry, is_new] = files_.try_emplace(file);
  File& loaded = entry->second;
  if (is_new) {
    loaded.text = read_source(file);
    const std::string& text = loaded.text;
    for (std::size_t start = 0; start < text.size();) {
      loaded.line_starts.push_back(start);
      const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
      start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
    }
  }
  return loaded;
}

std::string_view Sources::text_of(const std::string& file) { return load(file).text; }

std::optional<std::string_view> Sources::line(const std::string& file, unsigned number) {
  const File& loaded = load(file);
  if (number == 0 || number > loaded.line_starts.size()) {
    return std::nullopt;
  }
  const std::string_view rest =
      std::string_view(loaded.text).substr(loaded.line_starts[number - 1]);
  return rest.substr(0, rest.find_first_of("\r\n"));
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
    return {utf16_length(text.substr(0, token->begin)), utf16_length(text.substr(0, token->end))};
  }
  const std::size_t end = std::max(location.column, 1U);
  return {end - 1, end};
}

std::optional<Sources::Region> Sources::edited_by(const Mutant& mutant) {
  const std::optional<Token> anchor = token_at(mutant.location);
  if (!mutant.edit || !anchor) {
    return std::nullopt;
  }
  const File& loaded = load(mutant.location.file);
  // A start before the file's wraps around, and so lies beyond its end.
  const std::size_t start = loaded.line_starts[mutant.location.line - 1] + anchor->begin +
                            static_cast<std::size_t>(mutant.edit->offset);
  if (start > loaded.text.size() || mutant.edit->length > loaded.text.size() - start) {
    return std::nullopt;
  }
  const auto position_of = [&](std::size_t offset) {
    const auto next = std::ranges::upper_bound(loaded.line_starts, offset);
    const std::string_view before = std::string_view(loaded.text).substr(0, offset);
    return Position{static_cast<std::size_t>(next - loaded.line_starts.begin()),
                    utf16_length(before.substr(*std::prev(next))) + 1};
  };
  return Region{position_of(start), position_of(start + mutant.edit->length)};
}

} // namespace metarel::report
