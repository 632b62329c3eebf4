#include "laws/proposals/statements.h"

#include "core/text.h"

#include <algorithm>
#include <cctype>

namespace metarel::laws {
namespace {

bool is_in_name(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == ':';
}

/// Past what only marks code or leads up to it, such as "calling @ref `".
std::string_view without_lead(std::string_view text) {
  for (;;) {
    text.remove_prefix(std::min(text.find_first_not_of(" \n\t`'\"#:"), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(" \n"));
    if (!is_in_list(word, R"(the calling function \c @c \ref @ref \p @p)")) {
      return text;
    }
    text.remove_prefix(word.size());
  }
}

/// It ends where two words meet with no operator between them, or at punctuation.
std::string_view formula_at(std::string_view text) {
  int depth = 0;
  char previous = '+';
  std::size_t end = 0;
  for (; end < text.size() && depth >= 0; ++end) {
    const char letter = text[end];
    const bool starts_word = end > 0 && is_in_name(letter) && !is_in_name(text[end - 1]) &&
                             (is_in_name(previous) || previous == ')');
    const bool is_decimal = letter == '.' && end + 1 < text.size() && is_in_name(text[end + 1]);
    if (depth == 0 && !is_decimal &&
        (starts_word || std::string_view("`'\".,;)").find(letter) != std::string_view::npos)) {
      break;
    }
    depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
    previous = letter == ' ' || letter == '\n' ? previous : letter;
  }
  return trim(text.substr(0, end));
}

} // namespace

std::vector<Statement> statements_in(std::string_view comment, const Lexicon& lexicon) {
  const std::string lowered = lower_case(comment);
  std::vector<Statement> statements;
  for (const Lexicon::Phrase& phrase : lexicon.phrases) {
    const std::size_t at = lowered.find(phrase.text);
    if (at == std::string::npos) {
      continue;
    }
    const std::string_view rest = without_lead(comment.substr(at + phrase.text.size()));
    const std::string_view formula = formula_at(rest);
    const std::string name(rest.begin(), std::ranges::find_if_not(rest, is_in_name));
    const std::size_t start = lowered.rfind(". ", at) + 1;
    const std::size_t end = lowered.find(". ", at);
    statements.push_back(
        {phrase.role, name, formula == name || formula == name + "()" ? "" : std::string(formula),
         has_word(comment.substr(start, end - start),
                  "but except not unless if when for only with without roughly approximately") &&
             !phrase.text.ends_with("for")});
  }
  return statements;
}

} // namespace metarel::laws
