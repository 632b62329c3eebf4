#pragma once

#include "core/results.h"

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::report {

// The phrases that all reports share. They hold users' text as it is: each format escapes it.

/// "1 function", "1,200 functions".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);
[[nodiscard]] std::string with_commas(std::size_t count);
/// "97%", or "-". Only 1 is shown as 100%, and only 0 as 0%.
[[nodiscard]] std::string percent(std::optional<double> share);
[[nodiscard]] std::string joined(std::span<const std::string> parts, std::string_view separator);

/// `file:line:column`, without the parts that are unknown.
[[nodiscard]] std::string place_text(const Location& location);
/// Beyond the longest array that is drawn to pass an unrolled loop's block.
constexpr std::size_t usual_numbers_shown = 80;
/// `mean(x=[1, 2], n=2) = 1.5`. A value of more numbers is cut short.
[[nodiscard]] std::string call_text(const RecordedCall& call,
                                    std::size_t most_numbers = usual_numbers_shown);
/// A line for each call, and one for the two sides of the claim.
[[nodiscard]] std::vector<std::string>
counterexample_lines(const Counterexample& counterexample,
                     std::size_t most_numbers = usual_numbers_shown);
/// The same for a relation, if it has a counterexample. For random code, the effect stands in place
/// of the sides.
[[nodiscard]] std::vector<std::string>
example_lines(const CheckResult& check, std::size_t most_numbers = usual_numbers_shown);
/// Such as `n + 1`.
[[nodiscard]] std::string extent_text(const Extent& extent,
                                      const std::function<std::string(VariableId)>& name_of);
/// `double[n], stride incx`.
[[nodiscard]] std::string variable_type_text(const Variable& variable, const Signature& signature);

/// What follows "In the domain of" in Segura's template.
[[nodiscard]] std::string domain_text(const FunctionResult& result);

constexpr std::string_view silencing_advice =
    "To leave a line's mutants out of the score, add `// metarel: ignore` to it.";

/// Why its probabilities deserve less trust, as the end of "It is ...". Empty if they do not.
[[nodiscard]] std::string_view doubt_about(const FunctionResult& result);

} // namespace metarel::report
