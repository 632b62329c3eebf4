#include "laws/notation/notation.h"

#include "engine/evaluate/operations.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <optional>
#include <utility>

namespace metarel::laws {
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

/// These never mean a function of the input. Any other operation gives way to one of its name, so a
/// new operation cannot change what an existing relation says.
constexpr std::array<std::string_view, 8> reserved_operations = {
    "shuffle",        "reverse",   "concat",       "append",
    "remove_any_one", "transpose", "permute_rows", "permute_columns"};

void visit_all(const Expression& root, const std::function<void(const Expression&)>& visit) {
  visit(root);
  for (const Expression& operand : root.operands) {
    visit_all(operand, visit);
  }
}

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

  Expression formula() { return sum(); }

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
      left = join(adds ? Operator::add : Operator::subtract, std::move(left), product());
    }
    return left;
  }

  Expression product() {
    Expression left = factor();
    for (bool multiplies = take("*"); multiplies || take("/"); multiplies = take("*")) {
      left = join(multiplies ? Operator::multiply : Operator::divide, std::move(left), factor());
    }
    return left;
  }

  static Expression join(Operator operation, Expression left, Expression right) {
    Expression joined = Expression::of(operation, {});
    joined.operands.push_back(std::move(left));
    joined.operands.push_back(std::move(right));
    return joined;
  }

  Expression factor() {
    if (++depth_ > deepest_nesting) {
      throw NotationError(at_ + 1, fmt::format("A relation may nest at most {} deep. Simplify it.",
                                               deepest_nesting));
    }
    Expression value = take("-") ? Expression::of(Operator::negate, {factor()}) : primary();
    if (take("^")) {
      value = join(*operation_called("pow"), std::move(value), factor());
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
      return Expression::of(*operation_called("abs"), {std::move(inner)});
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
    return take("(") ? call(std::move(word), start)
                     : Expression{Expression::Kind::name, std::move(word)};
  }

  Expression number() {
    double value = 0;
    const auto [end, error] =
        std::from_chars(text_.data() + at_, text_.data() + text_.size(), value);
    if (error != std::errc()) {
      throw NotationError(at_ + 1, "This number is beyond the range of a double.");
    }
    at_ = static_cast<std::size_t>(end - text_.data());
    return {.number = value};
  }

  Expression call(std::string function, std::size_t start) {
    std::vector<Expression> arguments;
    do {
      arguments.push_back(sum());
    } while (take(","));
    need(")");
    if (std::ranges::count(reserved_operations, function) == 0) {
      return {Expression::Kind::call, std::move(function), std::move(arguments)};
    }
    const Operator operation = *operation_called(function);
    if (const std::size_t arity = engine::operation_of(operation).arity;
        arguments.size() != arity) {
      throw NotationError(start + 1, fmt::format("{} takes {}.", function,
                                                 arity == 1 ? "one argument" : "two arguments"));
    }
    return Expression::of(operation, std::move(arguments));
  }

  std::string_view text_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

} // namespace

void for_each_node(const Comparison& comparison,
                   const std::function<void(const Expression&)>& visit) {
  visit_all(comparison.right, visit);
  visit_all(comparison.left, visit);
}

std::optional<Operator> operation_called(const std::string& name) {
  const bool is_short_form = name == "abs" || name == "min" || name == "max";
  const std::optional<Operator> found = engine::operator_named(is_short_form ? "f" + name : name);
  return found == Operator::join ? std::nullopt : found;
}

Relation parse_relation(std::string id, std::string_view text, Origin origin) {
  Parser parser(text);
  Relation relation{
      .id = std::move(id), .text = std::string(text), .claim = parser.claim(), .origin = origin};
  if (parser.take_word("within")) {
    relation.margin = parser.formula();
  }
  if (parser.take_word("when")) {
    relation.given = parser.conditions();
    parser.finish("\"and\"");
  }
  parser.finish("\"when\"");
  bool calls = false;
  for_each_node(relation.claim,
                [&](const Expression& node) { calls |= node.kind == Expression::Kind::call; });
  if (!calls) {
    throw NotationError(1, "The relation calls no function. Write f(...) for the one under test.");
  }
  return relation;
}

std::vector<std::string> called_names(const Relation& relation) {
  std::vector<std::string> names;
  const auto collect = [&](const Expression& node) {
    if (node.kind == Expression::Kind::call && node.name != "f" &&
        std::ranges::find(names, node.name) == names.end()) {
      names.push_back(node.name);
    }
  };
  visit_all(relation.claim.left, collect);
  visit_all(relation.claim.right, collect);
  visit_all(relation.margin, collect);
  return names;
}

} // namespace metarel::laws
