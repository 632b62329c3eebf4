#include "extractor/project/text/source_tokens.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <string>

namespace metarel::extractor {
namespace {

bool is_word_letter(char letter) {
  return llvm::isAlnum(letter) || letter == '_' || letter == '$' || !llvm::isASCII(letter);
}

std::size_t end_of(std::string_view closer, std::string_view text, std::size_t from) {
  const std::size_t at = text.find(closer, from);
  return at == std::string_view::npos ? text.size() : at + closer.size();
}

} // namespace

SourceToken SourceTokens::next() {
  using enum SourceToken::Kind;
  skip_blanks_and_comments();
  if (rest_.empty()) {
    return {};
  }
  const char first = rest_.front();
  if (first == '#') {
    return {directive, take(directive_size()).substr(1)};
  }
  if (first == '"' || first == '\'') {
    return {literal, take(quoted_size())};
  }
  if (!is_word_letter(first)) {
    return {mark, take(rest_.starts_with("::") ? 2 : 1)};
  }
  const std::size_t size = word_size();
  if (rest_.substr(size - 1).starts_with("R\"")) {
    return {literal, take(raw_string_size(size))};
  }
  return {llvm::isDigit(first) ? literal : word, take(size)};
}

void SourceTokens::skip_blanks_and_comments() {
  while (!rest_.empty()) {
    if (llvm::isSpace(rest_.front()) || rest_.front() == '\\') {
      take(1);
    } else if (rest_.starts_with("//")) {
      take(end_of("\n", rest_, 2));
    } else if (rest_.starts_with("/*")) {
      take(end_of("*/", rest_, 2));
    } else if (rest_.starts_with("\xEF\xBB\xBF")) {
      take(3);
    } else {
      return;
    }
  }
}

std::size_t SourceTokens::word_size() const {
  const bool is_number = llvm::isDigit(rest_.front());
  const auto* const end = std::ranges::find_if_not(
      rest_, [&](char letter) { return is_word_letter(letter) || (is_number && letter == '\''); });
  return static_cast<std::size_t>(end - rest_.begin());
}

std::size_t SourceTokens::quoted_size() const {
  std::size_t at = 1;
  while (at < rest_.size() && rest_[at] != rest_.front() && rest_[at] != '\n') {
    at += rest_[at] == '\\' ? 2U : 1U;
  }
  return at + 1;
}

std::size_t SourceTokens::raw_string_size(std::size_t quote) const {
  constexpr std::size_t longest_delimiter = 16;
  const std::string_view start = rest_.substr(quote + 1, longest_delimiter + 1);
  const std::size_t bracket = start.find('(');
  return bracket == std::string_view::npos
             ? quote
             : end_of(")" + std::string(start.substr(0, bracket)) + "\"", rest_, quote + 1);
}

std::size_t SourceTokens::directive_size() const {
  std::size_t at = 1;
  while (at < rest_.size() && rest_[at] != '\n') {
    const std::string_view here = rest_.substr(at);
    if (here.starts_with("/*")) {
      at = end_of("*/", rest_, at + 2);
    } else if (here.starts_with('"')) {
      at += SourceTokens(here).quoted_size() - 1;
      at += at < rest_.size() && rest_[at] == '"' ? 1U : 0U;
    } else if (here.starts_with('\\')) {
      at += here.starts_with("\\\r") ? 3U : 2U;
    } else {
      ++at;
    }
  }
  return at;
}

std::string_view SourceTokens::take(std::size_t size) {
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(taken.size());
  return taken;
}

} // namespace metarel::extractor
