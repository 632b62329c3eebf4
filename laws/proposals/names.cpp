#include "laws/proposals/names.h"

#include "core/lists.h"
#include "core/text.h"
#include "embedded/names.h"
#include "laws/notation/describe.h"
#include "laws/notation/table.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace metarel::laws {
namespace {

bool is_letter(char letter) { return std::isalpha(static_cast<unsigned char>(letter)) != 0; }
bool is_upper(char letter) { return std::isupper(static_cast<unsigned char>(letter)) != 0; }

/// Whether it stands between two words, unlike the 2 of `atan2f` or `mat2x2`.
bool stands_for_to(std::string_view name, std::size_t at) {
  if (at > 0 && name.substr(at - 1).starts_with("_2_")) {
    return at + 2 < name.size() && is_letter(name[at + 2]);
  }
  return name[at] == '2' && at >= 3 && at + 3 < name.size() &&
         !is_in_list(lower_case(name.substr(at - 3, 3)), "tan log exp pow vec sse avx") &&
         std::ranges::all_of(name.substr(at - 3, 3), is_letter) &&
         std::ranges::all_of(name.substr(at + 1, 3), is_letter);
}

/// Whether the word is `wanted`, or that with the suffix of a type.
bool spells(std::string_view word, std::string_view wanted) {
  return word == wanted || (word.size() == wanted.size() + 1 && word.starts_with(wanted) &&
                            (word.back() == 'f' || (word.back() == 'l' && wanted.size() > 1)));
}

/// Whether the words that end at `last` spell it, as one or as several.
bool ends_at(std::span<const std::string> words, std::size_t last, std::string_view wanted) {
  if (spells(words[last], wanted)) {
    return true;
  }
  for (std::size_t at = last + 1; at > 0 && wanted.ends_with(words[at - 1]); --at) {
    wanted.remove_suffix(words[at - 1].size());
    if (wanted.empty()) {
      return true;
    }
  }
  return false;
}

} // namespace

Words words_of(std::string_view identifier) {
  Words words;
  bool goes_on = false;
  for (std::size_t at = 0; at < identifier.size(); ++at) {
    const char letter = identifier[at];
    if (std::isalnum(static_cast<unsigned char>(letter)) == 0 || stands_for_to(identifier, at)) {
      if (letter == '2') {
        words.emplace_back("to");
      }
      goes_on = false;
      continue;
    }
    const bool starts_word = at + 1 < identifier.size() && is_letter(identifier[at + 1]) &&
                             !is_upper(identifier[at + 1]);
    if (!goes_on || (is_upper(letter) && (!is_upper(identifier[at - 1]) || starts_word))) {
      words.emplace_back();
    }
    words.back() += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    goes_on = true;
  }
  return words;
}

Name::Name(std::string_view function) {
  std::string plain = short_name(function);
  const bool is_operator = plain.starts_with("operator") && plain.size() > 8 && plain[8] != '_';
  std::vector<std::string> scopes(1);
  int depth = 0;
  for (const char letter :
       function.substr(0, is_operator ? function.size() - plain.size() : function.size())) {
    depth += letter == '<' ? 1 : 0;
    if (depth == 0 && letter != ':') {
      scopes.back() += letter;
    } else if (depth == 0 && !scopes.back().empty()) {
      scopes.emplace_back();
    }
    depth -= letter == '>' ? 1 : 0;
  }
  scopes.pop_back();
  for (const std::string& one : scopes) {
    append(outer, std::exchange(scope, words_of(one)));
  }
  if (is_operator && plain.ends_with('>') && plain.find('<', 9) != std::string::npos) {
    plain.resize(plain.find('<', 9));
  }
  own = is_operator ? Words{std::move(plain)} : words_of(plain);
}

std::optional<std::string> Pattern::match(std::span<const std::string> words, bool must_end) const {
  const auto is_within = [&](std::size_t from) {
    return [&words, from](const std::string& word) {
      for (std::size_t last = from; last < words.size(); ++last) {
        if (ends_at(words, last, word)) {
          return true;
        }
      }
      return false;
    };
  };
  const auto found =
      std::ranges::find_if(wanted, is_within(must_end && !words.empty() ? words.size() - 1 : 0));
  return found == wanted.end() || std::ranges::any_of(barred, is_within(0)) ? std::nullopt
                                                                            : std::optional(*found);
}

Lexicon::Lexicon() {
  constexpr std::array<std::string_view, 3> bonds = {"guess", "likely", "sure"};
  for (const Row& row : rows_of(embedded::names())) {
    const Row head = parts_of(row.at(0), ' ');
    const std::string name(head.at(1));
    if (head[0] == "list") {
      lists_[name] = pattern(parts_of(row.at(1), ' ')).wanted;
    } else if (head[0] == "said") {
      for (const std::string_view phrase : parts_of(row.at(1), ',')) {
        phrases.push_back({name, std::string(phrase)});
      }
    } else {
      std::array ends = {side_of(row.at(1)), side_of(row.at(2))};
      for (const std::string_view bond : parts_of(row.at(3), ' ')) {
        kin_rules.push_back({name, ends[0], ends[1], enumerator_named<Bond>(bonds, bond).value()});
        std::ranges::reverse(ends);
      }
    }
  }
}

Pattern Lexicon::pattern(std::span<const std::string_view> words) const {
  Pattern made;
  for (std::string_view word : words) {
    const bool is_barred = word.starts_with('-') && word.size() > 1;
    word.remove_prefix(is_barred ? 1 : 0);
    append(is_barred ? made.barred : made.wanted, word.starts_with('@')
                                                      ? lists_.at(std::string(word.substr(1)))
                                                      : Words{std::string(word)});
  }
  return made;
}

bool Lexicon::lists(std::string_view list, std::string_view word) const {
  return std::ranges::count(lists_.find(list)->second, word) > 0;
}

std::size_t Lexicon::side_of(std::string_view words) {
  return intern(sides, pattern(parts_of(words, ' ')).wanted);
}

bool is_approximation(const Function& function, const Lexicon& lexicon) {
  return std::ranges::any_of(words_of(function.name + ' ' + function.comment),
                             [&](const std::string& word) { return lexicon.lists("rough", word); });
}

bool is_internal(const Function& function, const Lexicon& lexicon) {
  return short_name(function.name).starts_with('_') ||
         std::ranges::any_of(words_of(function.name), [&](const std::string& word) {
           return lexicon.lists("internal", word);
         });
}

} // namespace metarel::laws
