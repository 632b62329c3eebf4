#include "relations/notation.h"
#include "relations/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <optional>
#include <utility>

namespace metarel::relations {
namespace {

constexpr std::size_t longest_text = 2000;
constexpr int deepest_nesting = 40;

constexpr std::array<std::pair<std::string_view, Comparator>, 6> comparator_symbols = {{
    {"==", Comparator::equal},
    {"!=", Comparator::not_equal},
    {"<=", Comparator::less_equal},
    {">=", Comparator::greater_equal},
    {"<", Comparator::less},
    {">", Comparator::greater},
}};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool starts_name(char letter) {
  const auto code = static_cast<unsigned char>(letter);
  return std::isalpha(code) != 0 || letter == '_' || code >= 0x80;
}

/// Recursive descent, straight over the characters.
class Parser {
public:
  explicit Parser(std::string_view text) : text_(text) {
    if (text.size() > longest_text) {
      throw NotationError(
          1, fmt::format("A relation may have at most {} characters. Split it.", longest_text));
    }
  }

  Comparison claim() {
    Expression left = sum();
    const Comparator comparator = needed_comparator();
    return {std::move(left), comparator, sum()};
  }

  /// A chain such as `0 < x < 6` gives one comparison for each link.
  std::vector<Comparison> conditions() {
    std::vector<Comparison> all;
    do {
      all.push_back(claim());
      while (const std::optional<Comparator> next = comparator()) {
        Expression left = all.back().right;
        all.push_back({std::move(left), *next, sum()});
      }
    } while (take_word("and") || take("&&") || take(","));
    return all;
  }

  bool take_word(std::string_view word) {
    const std::size_t start = skip_spaces();
    if (name() == word) {
      return true;
    }
    at_ = start;
    return false;
  }

  void finish(std::string_view alternative) {
    if (skip_spaces() < text_.size()) {
      expected(fmt::format("an operator, {} or the end", alternative));
    }
  }

private:
  std::size_t skip_spaces() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    return at_;
  }

  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  bool take(std::string_view symbol) {
    if (!text_.substr(skip_spaces()).starts_with(symbol)) {
      return false;
    }
    at_ += symbol.size();
    return true;
  }

  void need(std::string_view symbol) {
    if (!take(symbol)) {
      expected(fmt::format("\"{}\"", symbol));
    }
  }

  [[noreturn]] void expected(std::string_view wanted) {
    const std::size_t start = skip_spaces();
    if (start == text_.size()) {
      throw NotationError(start + 1, fmt::format("Expected {}, but the relation ends.", wanted));
    }
    const std::string word = name();
    throw NotationError(start + 1, fmt::format("Expected {}, but found \"{}\".", wanted,
                                               word.empty() ? text_.substr(start, 1) : word));
  }

  /// With its scopes and fields: `stats::mean`, `p.x`. Empty if no name starts here.
  std::string name() {
    const std::size_t start = skip_spaces();
    while (starts_name(peek()) || (at_ > start && is_digit(peek()))) {
      ++at_;
      if (peek() == '.' && starts_name(peek(1))) {
        ++at_;
      } else if (peek() == ':' && peek(1) == ':' && starts_name(peek(2))) {
        at_ += 2;
      }
    }
    return std::string(text_.substr(start, at_ - start));
  }

  std::optional<Comparator> comparator() {
    for (const auto& [symbol, meaning] : comparator_symbols) {
      if (take(symbol)) {
        return meaning;
      }
    }
    if (take_word("subset")) {
      take_word("of");
      return Comparator::subset;
    }
    return std::nullopt;
  }

  Comparator needed_comparator() {
    const std::optional<Comparator> found = comparator();
    if (!found) {
      expected("a comparison (==, !=, <, <=, >, >= or subset)");
    }
    return *found;
  }

  Expression sum() {
    Expression left = product();
    for (bool adds = take("+"); adds || take("-"); adds = take("+")) {
      left = join(adds ? Kind::add : Kind::subtract, std::move(left), product());
    }
    return left;
  }

  Expression product() {
    Expression left = factor();
    for (bool multiplies = take("*"); multiplies || take("/"); multiplies = take("*")) {
      left = join(multiplies ? Kind::multiply : Kind::divide, std::move(left), factor());
    }
    return left;
  }

  static Expression join(Kind kind, Expression left, Expression right, std::string function = {}) {
    Expression joined = make_node(kind, {}, std::move(function));
    joined.operands.push_back(std::move(left));
    joined.operands.push_back(std::move(right));
    return joined;
  }

  Expression factor() {
    if (++depth_ > deepest_nesting) {
      throw NotationError(at_ + 1, fmt::format("A relation may nest at most {} deep. Simplify it.",
                                               deepest_nesting));
    }
    Expression value = take("-") ? make_node(Kind::negate, {factor()}) : primary();
    if (take("^")) {
      value = join(Kind::function, std::move(value), factor(), "pow");
    }
    --depth_;
    return value;
  }

  Expression primary() {
    if (take("(")) {
      Expression inner = sum();
      need(")");
      return inner;
    }
    if (take("|")) {
      Expression inner = sum();
      need("|");
      return make_node(Kind::function, {std::move(inner)}, "fabs");
    }
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
      return number();
    }
    const std::size_t start = at_;
    std::string word = name();
    if (word.empty() || word == "when" || word == "and") {
      at_ = start;
      expected("a number, a name or \"(\"");
    }
    return take("(") ? call(std::move(word), start) : make_node(Kind::name, {}, std::move(word));
  }

  Expression number() {
    double value = 0;
    const auto [end, error] =
        std::from_chars(text_.data() + at_, text_.data() + text_.size(), value);
    if (error != std::errc()) {
      throw NotationError(at_ + 1, "This number is beyond the range of a double.");
    }
    at_ = static_cast<std::size_t>(end - text_.data());
    return make_number(value);
  }

  Expression call(std::string function, std::size_t start) {
    std::vector<Expression> arguments;
    do {
      arguments.push_back(sum());
    } while (take(","));
    need(")");
    const auto* rearrangement = std::ranges::find(rearrangements, function, &Rearrangement::name);
    if (rearrangement == rearrangements.end()) {
      return make_node(Kind::call, std::move(arguments), std::move(function));
    }
    if (arguments.size() != rearrangement->arity) {
      throw NotationError(
          start + 1, fmt::format("{} takes {}.", function,
                                 rearrangement->arity == 1 ? "one argument" : "two arguments"));
    }
    return make_node(rearrangement->kind, std::move(arguments));
  }

  std::string_view text_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

} // namespace

Relation parse_relation(std::string id, std::string_view text, Origin origin) {
  Parser parser(text);
  Relation relation{
      .id = std::move(id), .text = std::string(text), .claim = parser.claim(), .origin = origin};
  if (parser.take_word("when")) {
    relation.given = parser.conditions();
    parser.finish("\"and\"");
  }
  parser.finish("\"when\"");
  if (!uses(relation.claim.left, Kind::call) && !uses(relation.claim.right, Kind::call)) {
    throw NotationError(1, "The relation calls no function. Write f(...) for the one under test.");
  }
  return relation;
}

std::vector<Comparison> parse_conditions(std::string_view text) {
  Parser parser(text);
  std::vector<Comparison> conditions = parser.conditions();
  parser.finish("\"and\"");
  return conditions;
}

std::vector<std::string> called_names(const Relation& relation) {
  std::vector<std::string> names;
  const auto collect = [&](const Expression& node) {
    if (node.kind == Kind::call && node.name != "f" &&
        std::ranges::find(names, node.name) == names.end()) {
      names.push_back(node.name);
    }
  };
  for_each_node(relation.claim.left, collect);
  for_each_node(relation.claim.right, collect);
  return names;
}

} // namespace metarel::relations
