#include "extractor/signature/documented.h"

#include "core/text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <numbers>
#include <span>

namespace metarel::extractor::signature {
namespace {

using Tokens = std::vector<std::string>;

/// What the numbers of a phrase stand for.
enum class Meaning : std::uint8_t { bounds, lowest, highest, values, sorted, zeros };

struct Phrase {
  /// `#` is a number, `$` the input's name, and `,` parts the choices for one token.
  std::string_view pattern;
  Meaning meaning;
};

constexpr std::array<Phrase, 21> phrases{{
    {"# <,<= $ <,<= #", Meaning::bounds},
    {"[,( # ; # ],)", Meaning::bounds},
    {"between # and #", Meaning::bounds},
    {"from,range,in,within,(,[ # to,..,- #", Meaning::bounds},
    {"# .. #", Meaning::bounds},
    {"$,be,is >,>= #", Meaning::lowest},
    {"# <,<= $", Meaning::lowest},
    {"greater,larger than #", Meaning::lowest},
    {"at least #", Meaning::lowest},
    {"positive,nonnegative", Meaning::lowest},
    {"non - negative", Meaning::lowest},
    {"not,never,cannot negative", Meaning::lowest},
    {"not,cannot be negative", Meaning::lowest},
    {"$,be,is <,<= #", Meaning::highest},
    {"less,smaller than #", Meaning::highest},
    {"at most #", Meaning::highest},
    {"is,be,either # or #", Meaning::values},
    {"# for * and,or,; # for", Meaning::values},
    {"sorted,presorted,increasing", Meaning::sorted},
    {"zeroed,cleared", Meaning::zeros},
    {"initialized,initialised,filled,set to,with zero,zeros,0", Meaning::zeros},
}};

/// In lower case. A comma is `;`, as the patterns use it.
Tokens tokens_of(llvm::StringRef text) {
  const auto is_word = [](char letter) { return llvm::isAlnum(letter) || letter == '_'; };
  Tokens tokens;
  while (!(text = text.ltrim(" \t\r`'\"")).empty()) {
    std::size_t size = text.take_while(is_word).size();
    if (llvm::isDigit(text[0]) && size + 1 < text.size() && text[size] == '.' &&
        llvm::isDigit(text[size + 1])) {
      size += 1 + text.substr(size + 1).take_while(is_word).size();
    }
    const bool is_pair = text.starts_with("<=") || text.starts_with(">=") || text.starts_with("..");
    size = size > 0 ? size : is_pair ? 2 : 1;
    tokens.push_back(text[0] == ',' ? ";" : text[0] == ';' ? "." : text.take_front(size).lower());
    text = text.substr(size);
  }
  return tokens;
}

/// A sentence, or a tag such as `@param` with its text.
std::vector<Tokens> clauses_of(llvm::StringRef comment) {
  std::vector<Tokens> clauses(1);
  for (std::string& token : tokens_of(comment)) {
    if (is_in_list(token, ". @ \\")) {
      clauses.emplace_back();
    } else if (token != "\n") {
      clauses.back().push_back(std::move(token));
    }
  }
  return clauses;
}

/// Takes a number such as `-1`, `0.5f` or `2*pi` from the front.
std::optional<Number> take_number(std::span<const std::string>& rest) {
  const auto takes = [&](std::string_view words) {
    const bool is_next = !rest.empty() && is_in_list(rest.front(), words);
    rest = rest.subspan(is_next ? 1 : 0);
    return is_next;
  };
  const auto plain = [&]() -> std::optional<Number> {
    double value = 0;
    if (takes("pi m_pi")) {
      return std::numbers::pi;
    }
    if (rest.empty() || llvm::StringRef(rest.front()).rtrim('f').getAsDouble(value)) {
      return takes("inf infinity") ? std::optional(Range{}.highest) : std::nullopt;
    }
    rest = rest.subspan(1);
    return value;
  };
  const Number sign = !takes("+") && takes("-") ? -1 : 1;
  std::optional<Number> number = plain();
  while (number && !rest.empty() && is_in_list(rest.front(), "* / pi")) {
    const bool divides = !takes("*") && takes("/");
    const std::optional<Number> factor = plain();
    number = factor ? std::optional(divides ? *number / *factor : *number * *factor) : factor;
  }
  return number ? std::optional(sign * *number) : number;
}

/// The numbers of the pattern, if the tokens start with it. `*` stands for a few words.
std::optional<std::vector<Number>> match(llvm::StringRef pattern, std::span<const std::string> rest,
                                         const std::string& name) {
  std::vector<Number> numbers;
  for (const llvm::StringRef part : llvm::split(pattern, ' ')) {
    if (part == "#") {
      const std::optional<Number> number = take_number(rest);
      if (!number) {
        return std::nullopt;
      }
      numbers.push_back(*number);
    } else if (part == "*") {
      while (!rest.empty() && !is_in_list(rest.front(), "and or ;")) {
        rest = rest.subspan(1);
      }
    } else if (!rest.empty() && llvm::is_contained(llvm::split(part, ','),
                                                   rest.front() == name ? "$" : rest.front())) {
      rest = rest.subspan(1);
    } else {
      return std::nullopt;
    }
  }
  return numbers;
}

Domain domain_of(Meaning meaning, const std::vector<Number>& numbers) {
  switch (meaning) {
  case Meaning::bounds:
    return {.allowed = {numbers.front(), numbers.back()}};
  case Meaning::lowest:
    return {.allowed = {.lowest = numbers.empty() ? 0 : numbers.front()}};
  case Meaning::highest:
    return {.allowed = {.highest = numbers.front()}};
  case Meaning::values:
    return {.choices = {std::ranges::min(numbers), std::ranges::max(numbers)}};
  case Meaning::sorted:
    return {.order = Order::ascending};
  default:
    return {.choices = {0}};
  }
}

bool suits(Meaning meaning, const Variable& input, const Function& function) {
  switch (meaning) {
  case Meaning::sorted:
    return input.shape == Shape::array && !has_word(function.name, "sort");
  case Meaning::zeros:
    return input.is_written();
  case Meaning::values:
    return input.shape == Shape::scalar;
  default:
    return input.role == Role::data;
  }
}

/// Whether the phrase at this place says what the input must be, and not what comes out or what
/// happens in one case. It is about the nearest name before it, or about one that it starts.
bool is_demand_on(const std::string& name, const Tokens& clause, std::size_t place,
                  const Phrase& phrase, const Tokens& names) {
  constexpr std::size_t reach = 4;
  const std::span<const std::string> before(clause.data(), place);
  const auto says = [&](std::string_view words) {
    return llvm::any_of(before, [&](const std::string& word) { return is_in_list(word, words); });
  };
  const auto is_name = [&](const std::string& word) { return llvm::is_contained(names, word); };
  if (says("return returns returned result results gives into if when unless exit afterwards need "
           "may can") ||
      (says("for") && !says("valid defined only"))) {
    return false;
  }
  const bool is_tag = clause.front() == "param";
  const auto subject = is_tag ? llvm::find_if(clause, is_name) : clause.end();
  if (subject != clause.end()) {
    return *subject == name;
  }
  const auto after = std::span(clause).subspan(place).first(std::min(reach, clause.size() - place));
  if (phrase.pattern.find('$') != std::string_view::npos && llvm::is_contained(after, name)) {
    return true;
  }
  if (phrase.meaning == Meaning::sorted && llvm::is_contained(after.subspan(1), name)) {
    return true;
  }
  const auto nearest = std::find_if(before.rbegin(), before.rend(), is_name);
  const bool insists = says("must should assume assumes assumed expects expected requires pre");
  if (nearest == before.rend()) {
    return insists && names.size() == 1;
  }
  // "a" is mostly the article.
  const bool is_described = nearest == before.rbegin() ||
                            is_in_list(*std::prev(nearest), "is are in lies : - ( must should");
  return *nearest == name && (is_described || (insists && name != "a"));
}

} // namespace

std::vector<Reading> documented_preconditions(const Function& function) {
  const std::vector<Variable>& variables = function.signature.variables;
  const auto name_of = [](const Variable& one) {
    return lower_case(one.name.substr(one.name.rfind('.') + 1));
  };
  Tokens names;
  for (const Variable& variable :
       llvm::make_filter_range(variables, std::mem_fn(&Variable::is_read))) {
    names.push_back(name_of(variable));
  }
  std::vector<Reading> found;
  for (const Tokens& clause : clauses_of(function.comment)) {
    for (VariableId id = 0; id < variables.size(); ++id) {
      const std::string name = name_of(variables[id]);
      if (!variables[id].is_read() || (names.size() > 1 && !llvm::is_contained(clause, name))) {
        continue;
      }
      const auto take_phrase_at = [&](std::size_t place) {
        return llvm::any_of(phrases, [&](const Phrase& phrase) {
          const auto numbers = match(phrase.pattern, std::span(clause).subspan(place), name);
          if (!numbers || !suits(phrase.meaning, variables[id], function) ||
              !is_demand_on(name, clause, place, phrase, names)) {
            return false;
          }
          found.push_back({.ground = Reading::Ground::comment,
                           .variables = {id},
                           .domain = domain_of(phrase.meaning, *numbers)});
          return true;
        });
      };
      for (std::size_t place = 0; place < clause.size() && !take_phrase_at(place); ++place) {
      }
    }
  }
  return found;
}

} // namespace metarel::extractor::signature
