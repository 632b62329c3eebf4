#include "tests/signature/summary.h"

#include <fmt/format.h>

#include <array>

namespace metarel::testing {
namespace {

std::string text_of(const Extent& extent, const Signature& signature) {
  std::string text;
  for (const auto& [variable, factor] : extent.terms) {
    text += factor < 0 ? "-" : text.empty() ? "" : "+";
    text += std::abs(factor) == 1 ? "" : fmt::format("{}*", std::abs(factor));
    text += signature.variables.at(variable).name;
  }
  if (text.empty()) {
    return std::to_string(extent.constant);
  }
  text += extent.constant == 0 ? "" : fmt::format("{:+}", extent.constant);
  return extent.divisor == 1 ? text : fmt::format("({})/{}", text, extent.divisor);
}

std::string text_of(const Variable& variable, const Signature& signature) {
  constexpr std::array directions{"", ">", "<>"};
  constexpr std::array roles{"",        "=length", "=stride", "=ld",     "=position",
                             "=window", "=mode",   "=status", "=scratch"};
  const auto link = [&](const char* mark, std::optional<VariableId> id) {
    return id ? mark + signature.variables.at(*id).name : "";
  };
  std::string text = directions.at(static_cast<std::size_t>(variable.direction)) + variable.name;
  if (variable.shape != Shape::scalar) {
    text += "[" + text_of(variable.rows, signature);
    if (variable.shape == Shape::matrix || variable.columns != Extent::fixed(1)) {
      text += (variable.shape == Shape::matrix ? "][" : ",") + text_of(variable.columns, signature);
    }
    text += link(":", variable.stride) + link(" up to ", variable.written_length) + "]";
  }
  text += roles.at(static_cast<std::size_t>(variable.role)) + link("<", variable.limit);
  if (!variable.domain.choices.empty()) {
    text += fmt::format("{{{:g}}}", fmt::join(variable.domain.choices, ","));
  }
  if (const Range& range = variable.domain.allowed; range != Range{}) {
    text += fmt::format("({:g}..{:g})", range.lowest, range.highest);
  }
  text += variable.column_major ? "=by_columns" : "";
  return text + (variable.domain.order == Order::any ? "" : "=sorted");
}

} // namespace

std::string summary_of(const Function& function) {
  const Signature& signature = function.signature;
  std::vector<std::string> words;
  for (const Variable& variable : signature.variables) {
    if (!variable.implicit) {
      words.push_back(text_of(variable, signature));
    }
  }
  for (const auto& [lower, upper] : signature.orderings) {
    words.push_back(signature.variables.at(lower).name + "<=" + signature.variables.at(upper).name);
  }
  if (function.status != Status::ok) {
    words.push_back(fmt::format("({}: {})",
                                function.status == Status::skipped ? "skipped" : "not run",
                                function.obstacle.cause));
  }
  return fmt::format("{}", fmt::join(words, " "));
}

} // namespace metarel::testing
