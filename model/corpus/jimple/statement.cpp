#include "model/corpus/jimple/statement.h"

#include "core/text.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

namespace metarel::model::jimple {
namespace {

using Steps = std::vector<Step>;

struct Spelling {
  std::string_view text;
  Operation operation;
  std::string_view callee;
};

constexpr auto jimple_operators = std::to_array<Spelling>({
    {"+", Operation::add},
    {"-", Operation::subtract},
    {"*", Operation::multiply},
    {"/", Operation::divide},
    {"%", Operation::remainder},
    {"&", Operation::bit_and},
    {"|", Operation::bit_or},
    {"^", Operation::bit_xor},
    {"<<", Operation::shift_left},
    {">>", Operation::shift_right},
    {">>>", Operation::shift_right},
    {"==", Operation::equal},
    {"!=", Operation::not_equal},
    {"<", Operation::less},
    {"<=", Operation::less_equal},
    {">", Operation::greater},
    {">=", Operation::greater_equal},
    {"cmp", Operation::subtract, "cmp"},
    {"cmpl", Operation::subtract, "cmp"},
    {"cmpg", Operation::subtract, "cmp"},
});

constexpr auto java_mathematics = std::to_array<Spelling>({
    {"abs", Operation::absolute},
    {"min", Operation::minimum},
    {"max", Operation::maximum},
    {"sqrt", Operation::square_root, "sqrt"},
    {"cbrt", Operation::square_root, "cbrt"},
    {"hypot", Operation::square_root, "hypot"},
    {"pow", Operation::power, "pow"},
    {"exp", Operation::exponential, "exp"},
    {"log", Operation::logarithm, "log"},
    {"log10", Operation::logarithm, "log10"},
    {"sin", Operation::trigonometric, "sin"},
    {"cos", Operation::trigonometric, "cos"},
    {"tan", Operation::trigonometric, "tan"},
    {"floor", Operation::round, "floor"},
    {"ceil", Operation::round, "ceil"},
    {"round", Operation::round, "round"},
});

/// What stands between the first `open` and the next `close`.
std::string_view between(std::string_view text, std::string_view open, std::string_view close) {
  return llvm::StringRef(text).split(open).second.split(close).first;
}

std::vector<std::string> pieces_of(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    pieces.emplace_back(trim(text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

/// Soot names a variable by its type's first letter.
bool names_integer(std::string_view variable) {
  const std::size_t first = variable.find_first_not_of('$');
  return first != std::string_view::npos &&
         std::string_view("ilbscz").find(variable[first]) != std::string_view::npos;
}

std::string length_of(std::string_view array) { return "@length " + std::string(array); }

Step copy_step(std::string_view result, std::string_view operand) {
  return {Operation::jump, std::string(result), {std::string(operand)}};
}

Steps copy_steps(std::string_view result, std::string_view operand) {
  return {copy_step(result, operand), copy_step(length_of(result), length_of(operand))};
}

Step address_step(std::string_view element) {
  return {
      Operation::address,
      "@address",
      {std::string(element.substr(0, element.find('['))), std::string(between(element, "[", "]"))}};
}

std::optional<Step> binary_step(const std::string& result, std::string_view text) {
  const std::vector<std::string> words = pieces_of(text, ' ');
  const auto* const found = words.size() == 3
                                ? std::ranges::find(jimple_operators, words[1], &Spelling::text)
                                : jimple_operators.end();
  if (found == jimple_operators.end()) {
    return std::nullopt;
  }
  const bool truncates = found->operation == Operation::divide && names_integer(result);
  return Step{found->operation,
              result,
              {words[0], words[2]},
              std::string(truncates ? "div" : found->callee)};
}

/// `staticinvoke <java.lang.Math: double pow(double,double)>(d0, 2.0)`
Steps call_steps(const std::string& result, std::string_view text) {
  const std::string_view declared = between(text, ": ", "(");
  const std::string_view name = declared.substr(declared.find(' ') + 1);
  if (name == "clone") {
    return copy_steps(result, between(text, " ", ".<"));
  }
  Step step{Operation::call, result, pieces_of(between(text, ")>(", ")"), ',')};
  const auto* const known = std::ranges::find(java_mathematics, name, &Spelling::text);
  if (known != java_mathematics.end() && between(text, "<", ":").ends_with("Math")) {
    step.operation = known->operation;
    step.callee = known->callee;
  }
  return {step};
}

Steps cast_steps(const std::string& result, std::string_view text) {
  const std::string operand(trim(text.substr(text.find(')') + 1)));
  const std::string_view type = between(text, "(", ")");
  const bool to_real = type == "double" || type == "float";
  if (to_real && names_integer(operand)) {
    return {{Operation::convert, result, {operand}}};
  }
  if ((type == "int" || type == "long") && !names_integer(operand)) {
    return {{Operation::round, result, {operand}, "trunc"}};
  }
  return copy_steps(result, operand);
}

Steps assignment_steps(const std::string& result, std::string_view value) {
  const std::string last_word(value.substr(value.rfind(' ') + 1));
  if (result.ends_with(']')) {
    return {address_step(result), {Operation::store, "", {"@address", std::string(value)}}};
  }
  if (value.find("invoke ") != std::string_view::npos) {
    return call_steps(result, value);
  }
  if (value.starts_with("newarray ")) {
    return {copy_step(length_of(result), between(value, ")[", "]")), {Operation::allocate, result}};
  }
  if (value.starts_with("lengthof ")) {
    return {copy_step(result, length_of(last_word))};
  }
  if (value.starts_with("neg ")) {
    return {{Operation::negate, result, {last_word}}};
  }
  if (value.starts_with('(')) {
    return cast_steps(result, value);
  }
  if (value.ends_with(']')) {
    return {address_step(value), {Operation::load, result, {"@address"}}};
  }
  if (value == last_word) {
    return copy_steps(result, value);
  }
  return {binary_step(result, value).value_or(Step{Operation::other, result})};
}

} // namespace

std::optional<std::vector<Step>> parse_statement(std::string_view text) {
  text = trim(text);
  const std::string first(text.substr(0, text.find(' ')));
  const std::string_view rest = trim(text.substr(first.size()));
  if (first == "goto" || first == "nop") {
    return Steps{{}};
  }
  if (first == "return") {
    return Steps{{Operation::exit, "", pieces_of(rest, ' ')}};
  }
  if (first == "throw") {
    return Steps{{Operation::exit, "", {"null"}}};
  }
  if (first == "if") {
    const std::optional<Step> test = binary_step("@test", rest.substr(0, rest.find(" goto")));
    return test ? std::optional(Steps{*test, {Operation::branch, "", {"@test"}}}) : std::nullopt;
  }
  if (first.ends_with("invoke")) {
    return call_steps("", text);
  }
  if (rest.starts_with(":= @parameter")) {
    return Steps{{.operation = Operation::parameter,
                  .result = first,
                  .type = std::string(rest.substr(rest.rfind(' ') + 1))},
                 copy_step(length_of(first), shared_length)};
  }
  if (rest.starts_with(":= ")) {
    return Steps{{Operation::other, first}};
  }
  if (rest.starts_with("= ")) {
    return assignment_steps(first, rest.substr(2));
  }
  return std::nullopt;
}

std::optional<Number> literal_value(std::string_view operand) {
  if (operand == "null") {
    return 0;
  }
  if (operand.starts_with('#')) {
    operand.remove_prefix(1); // `from_chars` reads the NaN or Infinity that follows.
  } else if (operand.find_first_of("-0123456789") != 0) {
    return std::nullopt;
  }
  double value = std::numeric_limits<double>::quiet_NaN();
  std::from_chars(operand.data(), operand.data() + operand.size(), value);
  return value;
}

} // namespace metarel::model::jimple
