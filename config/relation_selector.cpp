#include "config/relation_selector.h"

#include "core/error.h"
#include "core/text.h"

#include <algorithm>

namespace metarel::config {
namespace {

std::string selector_word(std::string_view text) {
  const std::string_view word = trim(text);
  if (word.empty() || word.find_first_of(" \t\n") != std::string_view::npos) {
    throw UserError("write a relation's id, then optionally its target and its output, as in "
                    "\"additive.shifts on x, y of return\".");
  }
  return std::string(word);
}

} // namespace

bool RelationSelector::matches(const std::string& relation, std::span<const std::string> parameters,
                               const std::string& output) const {
  return matches_glob(id, relation) && (of.empty() || of == output) &&
         (on.empty() || std::ranges::is_permutation(on, parameters));
}

RelationSelector parse_selector(std::string_view text) {
  constexpr std::string_view on_word = " on ";
  constexpr std::string_view of_word = " of ";
  RelationSelector selector;
  if (const std::size_t at = text.rfind(of_word); at != std::string_view::npos) {
    selector.of = selector_word(text.substr(at + of_word.size()));
    text = text.substr(0, at);
  }
  if (const std::size_t at = text.find(on_word); at != std::string_view::npos) {
    for (std::size_t start = at + on_word.size(); start <= text.size();) {
      const std::size_t end = std::min(text.find(',', start), text.size());
      selector.on.push_back(selector_word(text.substr(start, end - start)));
      start = end + 1;
    }
    text = text.substr(0, at);
  }
  selector.id = selector_word(text);
  return selector;
}

} // namespace metarel::config
