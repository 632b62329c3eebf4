#include "report/common/wording.h"

#include "core/lists.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <sstream>
#include <utility>

namespace metarel::report {
namespace {

std::string number_text(Number number, NumberType type) {
  // Most numbers are small integers, and a report of a large project has millions of them.
  if (std::fabs(number) < 1e7L && number != 0) {
    if (const auto whole = static_cast<int>(static_cast<double>(number)); whole == number) {
      return std::to_string(whole);
    }
  }
  return to_text(number, type);
}

std::string value_text(const NamedValue& named, std::size_t most_numbers) {
  const std::vector<Number>& numbers = named.value.elements;
  const auto text_at = [&](std::size_t place) {
    return std::ranges::binary_search(named.unwritten, place)
               ? "unwritten"
               : number_text(numbers[place], named.type);
  };
  if (named.shape == Shape::scalar && numbers.size() == 1) {
    return text_at(0);
  }
  if (numbers.empty()) {
    return named.shape == Shape::scalar ? "nothing" : "[]";
  }
  const std::size_t columns = std::max<std::size_t>(named.value.columns, 1);
  const bool has_rows = named.shape == Shape::matrix || columns > 1;
  // What is left of a long array after shrinking is mostly runs.
  const bool joins_runs = numbers.size() > most_numbers && !has_rows;
  constexpr std::size_t shortest_run = 8;
  std::string text = has_rows ? "[[" : "[";
  std::size_t index = 0;
  for (std::size_t shown = 0; index < numbers.size() && shown < most_numbers; ++shown) {
    if (index > 0) {
      text += has_rows && index % columns == 0 ? "], [" : ", ";
    }
    const std::string item = text_at(index);
    std::size_t run = 1;
    while (joins_runs && index + run < numbers.size() && text_at(index + run) == item) {
      ++run;
    }
    text += run < shortest_run ? item : fmt::format("{} ({} times)", item, run);
    index += run < shortest_run ? 1 : run;
  }
  if (index < numbers.size()) {
    text += fmt::format(", ... {} more", numbers.size() - index);
  }
  return text + (has_rows ? "]]" : "]");
}

std::string assignments(const std::vector<NamedValue>& values, std::string_view sign,
                        std::size_t most_numbers) {
  std::string text;
  for (const NamedValue& named : values) {
    text += text.empty() ? "" : ", ";
    text += named.name;
    text += sign;
    text += value_text(named, most_numbers);
    if (!named.memory.empty()) {
      text +=
          " stored as " + value_text({"", Shape::array, named.type, {named.memory}}, most_numbers);
    }
  }
  return text;
}

} // namespace

std::string with_commas(std::size_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string percent(std::optional<double> share) {
  if (!share || !std::isfinite(*share)) {
    return "-";
  }
  const double rounded = std::round(*share * 100);
  return fmt::format("{:.0f}%", *share > 0 && *share < 1 ? std::clamp(rounded, 1., 99.) : rounded);
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string place_text(const Location& location) {
  if (location.line == 0) {
    return location.file;
  }
  return location.column == 0
             ? fmt::format("{}:{}", location.file, location.line)
             : fmt::format("{}:{}:{}", location.file, location.line, location.column);
}

std::string call_text(const RecordedCall& call, std::size_t most_numbers) {
  std::string text = call.function + "(" + assignments(call.arguments, "=", most_numbers) + ")";
  if (call.results.empty()) {
    return text;
  }
  if (call.results.size() == 1 && call.results.front().name == "return") {
    return text + " = " + value_text(call.results.front(), most_numbers);
  }
  return text + " gives " + assignments(call.results, "=", most_numbers);
}

namespace {

/// A call that needs objects is a block of code.
std::vector<std::string> call_lines(const RecordedCall& call, std::size_t most_numbers) {
  if (call.code.empty()) {
    return {call_text(call, most_numbers) + (call.results.empty() ? " does not return" : "")};
  }
  std::vector<std::string> lines;
  std::istringstream code(call.code);
  bool is_open = false;
  for (std::string line; std::getline(code, line);) {
    // A callback's definition stands outside the block.
    const bool is_outside =
        !is_open && (line.starts_with("static ") || line.starts_with(' ') || line == "}");
    lines.push_back((is_outside ? "" : std::exchange(is_open, true) ? "  " : "{ ") + line);
  }
  lines.push_back(call.results.empty()
                      ? "} // does not return"
                      : "} // gives " + assignments(call.results, " = ", most_numbers));
  return lines;
}

} // namespace

std::vector<std::string> counterexample_lines(const Counterexample& counterexample,
                                              std::size_t most_numbers) {
  std::vector<std::string> lines;
  bool all_returned = true;
  for (const RecordedCall& call : counterexample.calls) {
    // A call is made once for each field that the claim takes from it.
    const bool is_first = &call == counterexample.calls.data();
    if (is_first || call != *(&call - 1)) {
      const std::size_t first = lines.size();
      append(lines, call_lines(call, most_numbers));
      if (counterexample.calls.back().is_earlier) {
        lines[first].insert(0, call.is_earlier ? "before: " : "now:    ");
      }
    }
    all_returned = all_returned && !call.results.empty();
  }
  const NamedValue& left = counterexample.left;
  const NamedValue& right = counterexample.right;
  // The call itself shows that its result is not finite.
  if (all_returned && !(left.value.elements.empty() && right.value.elements.empty()) &&
      !left.name.starts_with("finite(")) {
    const auto side = [most_numbers](const NamedValue& named, std::string_view nameless) {
      return fmt::format("{} is {}", named.name.empty() ? nameless : named.name,
                         value_text(named, most_numbers));
    };
    const std::string constants = assignments(counterexample.constants, " = ", most_numbers);
    const bool is_literal =
        right.value.elements.size() == 1 && right.name == to_text(right.value.elements.front());
    const std::string contrast = is_literal ? ""
                                 : value_text(left, SIZE_MAX) == value_text(right, SIZE_MAX)
                                     ? ", and so is " + right.name
                                     : ", but " + side(right, "the right side");
    lines.push_back(fmt::format("{} {}{}", constants.empty() ? "so" : "with " + constants + ",",
                                side(left, "the left side"), contrast));
  }
  return lines;
}

std::vector<std::string> example_lines(const CheckResult& check, std::size_t most_numbers) {
  if (!check.counterexample) {
    return {};
  }
  std::vector<std::string> lines = counterexample_lines(*check.counterexample, most_numbers);
  if (const std::optional<Contrast>& effect = check.effect; effect && effect->samples > 0) {
    lines = counterexample_lines({check.counterexample->calls}, most_numbers);
    const std::string constants = assignments(check.counterexample->constants, " = ", most_numbers);
    lines.push_back(fmt::format(
        "{}over {} runs, {} and {} differ ({}):",
        constants.empty() ? "" : "with " + constants + ", and ", with_commas(effect->samples),
        check.counterexample->left.name, check.counterexample->right.name,
        effect->p_value < 1e-15 ? "p < 1e-15" : fmt::format("p = {:.0e}", effect->p_value)));
    lines.push_back(fmt::format(
        "{}their means are {:.4g} and {:.4g}{}",
        effect->distance > 0
            ? fmt::format("their distributions lie {:.2f} apart; ", effect->distance)
            : "",
        effect->left_mean, effect->right_mean,
        std::fabs(effect->shift) < 1000
            ? fmt::format(", {:.2f} standard deviations apart", std::fabs(effect->shift))
            : ""));
  }
  return lines;
}

std::string extent_text(const Extent& extent,
                        const std::function<std::string(VariableId)>& name_of) {
  std::string text;
  const auto add = [&text](int factor, const std::string& name) {
    text += text.empty() ? (factor < 0 ? "-" : "") : (factor < 0 ? " - " : " + ");
    const std::string size = std::to_string(std::labs(factor));
    text += name.empty() ? size : (size == "1" ? name : size + "*" + name);
  };
  for (const Extent::Term& term : extent.terms) {
    add(term.factor, name_of(term.variable));
  }
  if (extent.constant != 0 || text.empty()) {
    add(extent.constant, "");
  }
  return extent.divisor == 1 ? text : fmt::format("({}) / {}", text, extent.divisor);
}

std::string variable_type_text(const Variable& variable, const Signature& signature) {
  const auto name = [&](VariableId id) { return signature.variables.at(id).name; };
  std::string text(name_of(variable.type));
  if (variable.shape != Shape::scalar) {
    text += "[" + extent_text(variable.rows, name) + "]";
  }
  if (variable.shape == Shape::matrix || variable.columns != Extent{}) {
    text += "[" + extent_text(variable.columns, name) + "]";
  }
  if (variable.stride) {
    text += ", stride " + name(*variable.stride);
  }
  return text;
}

std::string domain_text(const FunctionResult& result) {
  return "the function " + result.function.name;
}

std::string_view doubt_about(const FunctionResult& result) {
  if (result.opaque) {
    return "partly opaque to the model, so its probabilities lie nearer to the base rates";
  }
  return result.unfamiliar
             ? "unlike the functions that the model was trained on, so trust its probabilities less"
             : "";
}

} // namespace metarel::report
