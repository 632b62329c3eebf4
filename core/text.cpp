#include "core/text.h"

#include <fnmatch.h>

#include <cctype>
#include <cstddef>
#include <numeric>
#include <vector>

namespace metarel {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (letter == to[column - 1] ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

} // namespace

bool matches_glob(const std::string& pattern, const std::string& text) {
  return pattern == text || fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

std::string suggestion(std::string_view word, std::span<const std::string> candidates) {
  std::string hint;
  std::size_t limit = std::max<std::size_t>(2, word.size() / 3) + 1;
  for (const std::string& candidate : candidates) {
    const std::size_t distance = edit_distance(lower_case(word), lower_case(candidate));
    if (distance < limit) {
      limit = distance;
      hint = " Did you mean \"" + candidate + "\"?";
    }
  }
  return hint;
}

bool is_in_list(std::string_view word, std::string_view list) {
  for (std::size_t start = 0, end = 0; !word.empty() && start < list.size(); start = end + 1) {
    end = std::min(list.find(' ', start), list.size());
    if (list.substr(start, end - start) == word) {
      return true;
    }
  }
  return false;
}

std::vector<std::string> words_in(std::string_view name) {
  std::vector<std::string> words;
  unsigned char previous = 0;
  for (const char character : name) {
    const auto letter = static_cast<unsigned char>(character);
    if (std::isalpha(letter) != 0) {
      if (std::isalpha(previous) == 0 ||
          (std::isupper(letter) != 0 && std::islower(previous) != 0)) {
        words.emplace_back();
      }
      words.back() += static_cast<char>(std::tolower(letter));
    }
    previous = letter;
  }
  return words;
}

bool has_word(std::string_view name, std::string_view list) {
  return std::ranges::any_of(words_in(name),
                             [&](const std::string& word) { return is_in_list(word, list); });
}

bool is_padding_name(std::string_view name) {
  const std::vector<std::string> words = words_in(name);
  return !words.empty() && is_in_list(words.back(), "pad padding unused reserved dummy") &&
         std::ranges::all_of(words, [&](const std::string& word) {
           return word.size() == 1 || &word == &words.back();
         });
}

std::string filled(std::string_view pattern, const std::vector<std::string>& words) {
  std::string text;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    text += pattern[at] == '$' ? words[static_cast<std::size_t>(pattern[++at] - '0')]
                               : std::string(1, pattern[at]);
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return lowered;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) {
    return {};
  }
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

} // namespace metarel
