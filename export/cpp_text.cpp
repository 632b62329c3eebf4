#include "export/cpp_text.h"

#include "core/lists.h"
#include "core/text.h"
#include "report/common/unicode.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <sstream>

namespace metarel::gtest {
namespace {

constexpr std::size_t page_width = 100;

constexpr std::string_view keywords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr"
    " constinit continue decltype default delete do double dynamic_cast else enum explicit export"
    " extern false float for friend goto if inline int long mutable namespace new noexcept not"
    " not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires"
    " return short signed sizeof static static_assert static_cast struct switch template this"
    " thread_local throw true try typedef typeid typename typeof union unsigned using virtual void"
    " volatile wchar_t while xor xor_eq defined ";
// Names that readers and the tests know in another meaning.
constexpr std::string_view known_names =
    " alloca assert errno linux offsetof stderr stdin stdout timeradd timersub unix"
    " EOF NAN NULL TEST mr std testing ";

bool is_plain_letter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0; }

/// Whether it is the compiler's or the standard library's, by its form.
bool is_the_compilers(std::string_view word) {
  return word.size() > 1 && word[0] == '_' &&
         (word[1] == '_' || std::isupper(static_cast<unsigned char>(word[1])) != 0);
}

bool is_googletests(std::string_view word) {
  return word == "TEST" || word == "EXPECT_TRUE" || word.starts_with("GTEST_");
}

} // namespace

bool is_identifier(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) == 0 &&
         std::ranges::all_of(text, [](char c) { return is_plain_letter(c) || c == '_'; });
}

bool is_reserved(std::string_view word) {
  return is_in_list(word, keywords) || is_in_list(word, known_names) || is_the_compilers(word) ||
         is_googletests(word);
}

std::string undefinitions(const std::set<std::string>& names) {
  std::string lines;
  for (const std::string& name : names) {
    if (is_identifier(name) && !is_in_list(name, keywords) && !is_the_compilers(name) &&
        !is_googletests(name)) {
      lines += "#undef " + name + "\n";
    }
  }
  return lines;
}

std::string identifier_from(std::string_view text) {
  if (is_identifier(text)) {
    return std::string(text);
  }
  std::string name;
  while (!text.empty()) {
    const report::Character character = report::first_character(text);
    if (character.code > 0x7f) {
      name += fmt::format("u{:04x}", static_cast<unsigned>(character.code));
    } else if (is_plain_letter(text.front())) {
      name += text.front();
    } else if (!name.empty() && !name.ends_with('_')) {
      name += '_';
    }
    text.remove_prefix(character.bytes.size());
  }
  if (name.ends_with('_')) {
    name.pop_back();
  }
  return is_identifier(name) ? name : "value" + name;
}

std::string camel_case(std::string_view text) {
  std::string name;
  bool starts_word = true;
  for (const char letter : identifier_from(text)) {
    if (letter != '_') {
      name += starts_word ? static_cast<char>(std::toupper(letter)) : letter;
    }
    starts_word = letter == '_';
  }
  return name;
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < ' ' || byte > '~') {
      literal += fmt::format("\\{:03o}", byte);
      continue;
    }
    // Two question marks could start a trigraph.
    if (letter == '"' || letter == '\\' || (letter == '?' && literal.ends_with('?'))) {
      literal += '\\';
    }
    literal += letter;
  }
  return literal + '"';
}

std::string number_literal(Number number) {
  if (std::isinf(number)) {
    return number < 0 ? "-mr::infinity" : "mr::infinity";
  }
  if (number == std::rint(number) && std::fabs(number) < 1e9) {
    return number == 0 && std::signbit(number) ? "-0.0" : std::to_string(static_cast<int>(number));
  }
  const bool is_double = round_to(NumberType::float64, number) == number;
  std::string text = to_text(number, is_double ? NumberType::float64 : NumberType::long_double);
  if (text.find_first_of(".e") == std::string::npos) {
    text += ".0";
  }
  return is_double ? text : text + "L";
}

std::vector<std::string> number_literals(std::span<const Number> numbers) {
  return mapped(numbers, number_literal);
}

std::string range_literal(const Range& range) {
  return fmt::format("{{{}, {}}}", number_literal(range.lowest), number_literal(range.highest));
}

std::string comment(std::string_view text) {
  std::string lines;
  std::string line = "//";
  const auto end_line = [&] {
    // Either would join the next line to the comment.
    const bool splices = line.ends_with('\\') || line.ends_with("?\?/");
    lines += line + (splices ? ".\n" : "\n");
    line = "//";
  };
  std::istringstream words(report::printable(text));
  for (std::string word; words >> word;) {
    if (line.size() > 2 && line.size() + 1 + word.size() > page_width) {
      end_line();
    }
    line += " " + word;
  }
  end_line();
  return lines;
}

std::string wrapped_list(std::string open, std::span<const std::string> items,
                         std::string_view close) {
  const std::string indent(open.find_first_not_of(' ') + 4, ' ');
  std::string lines;
  std::string line = std::move(open);
  for (const std::string& item : items) {
    const std::string piece = item + std::string(&item == &items.back() ? close : ",");
    const bool is_first = &item == &items.front();
    if (line.size() + 1 + piece.size() > page_width) {
      lines += line + "\n";
      line = indent;
    } else if (!is_first) {
      line += ' ';
    }
    line += piece;
  }
  return lines + line + (items.empty() ? std::string(close) : "") + "\n";
}

std::string some_of(std::vector<std::string> names) {
  constexpr std::size_t most = 4;
  const std::size_t count = names.size();
  names.resize(count > most ? most - 1 : count);
  return fmt::format("{}{}", fmt::join(names, ", "),
                     count > most ? fmt::format(" and {} more", count - names.size()) : "");
}

std::string Names::fresh(std::string_view wish) {
  std::string stem = identifier_from(wish);
  // No suffix would take it out of their families.
  if (is_the_compilers(stem) || stem.starts_with("GTEST_")) {
    stem.insert(0, "value");
  }
  std::string name = is_reserved(stem) ? stem + "_" : stem;
  for (int number = 2; !taken_.insert(name).second; ++number) {
    name = fmt::format("{}_{}", stem, number);
  }
  return name;
}

} // namespace metarel::gtest
