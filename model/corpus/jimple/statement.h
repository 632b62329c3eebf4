#pragma once

#include "core/number.h"
#include "core/program_graph.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::model::jimple {

/// One operation on named variables and literals. A `jump` with a result copies its operand.
struct Step {
  Operation operation = Operation::jump;
  std::string result;
  std::vector<std::string> operands;
  std::string callee;
  /// A parameter's Java type.
  std::string type;
};

/// The variable for the length of every array parameter: relations change arrays together.
inline constexpr std::string_view shared_length = "@length";

/// A Jimple statement in the operations that the extractor would give it: `x = a[i]` is an address
/// and a load. A `branch` or `exit` comes last. Nothing for text that is no Jimple.
[[nodiscard]] std::optional<std::vector<Step>> parse_statement(std::string_view text);

/// The value of a literal such as `1.0F` or `#NaN`.
[[nodiscard]] std::optional<Number> literal_value(std::string_view operand);

} // namespace metarel::model::jimple
