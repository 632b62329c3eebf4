#pragma once

#include "core/lists.h"
#include "core/results.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

// The words for the values of core/reasons.h. `result` is the one that holds the value.

namespace metarel::report {

/// A clause, such as "n is even".
[[nodiscard]] std::string in_words(const Condition& condition, const FunctionResult& result);
[[nodiscard]] std::string in_words(const Evidence& evidence, const FunctionResult& result);
/// A clause, and then any lines of `metarel.toml` that say the same, indented.
[[nodiscard]] std::string in_words(const Reading& reading, const FunctionResult& result);
[[nodiscard]] std::string in_words(const Unsettled& unsettled, const FunctionResult& result);
[[nodiscard]] std::string in_words(const Breakdown& breakdown, const FunctionResult& result);
[[nodiscard]] std::string in_words(Obstructed, const FunctionResult& result);
/// What follows the function's name, such as "reads past the end of x".
[[nodiscard]] std::string in_words(const Failure& failure, const FunctionResult& result);
[[nodiscard]] std::string in_words(const Curtailment& curtailment, const FunctionResult& result);

[[nodiscard]] inline std::string in_words(const std::string& text, const FunctionResult&) {
  return text;
}
template <class... Kinds>
[[nodiscard]] std::string in_words(const std::variant<Kinds...>& any,
                                   const FunctionResult& result) {
  return std::visit([&](const auto& value) { return in_words(value, result); }, any);
}
/// Empty for nothing.
template <class T>
[[nodiscard]] std::string in_words(const std::optional<T>& maybe, const FunctionResult& result) {
  return maybe ? in_words(*maybe, result) : std::string();
}
template <class T>
[[nodiscard]] std::vector<std::string> in_words(const std::vector<T>& items,
                                                const FunctionResult& result) {
  return mapped(items, [&](const T& item) { return in_words(item, result); });
}

/// Why the function is not `ok`, whether reading it or running it showed that.
[[nodiscard]] Obstacle obstacle_of(const FunctionResult& result);

} // namespace metarel::report
