#pragma once

#include "core/function.h"
#include "core/law.h"
#include "core/results.h"

#include <string>
#include <string_view>

namespace metarel::laws {

/// Without scopes or template arguments: `mean` for `stats::mean<float>`.
[[nodiscard]] std::string short_name(std::string_view function);

/// `.x` for the variable `p.x`. Empty for one that is no part of a struct.
[[nodiscard]] std::string_view field_of(const Variable& variable);

/// As it follows "x is".
[[nodiscard]] std::string_view form_in_words(Form form);

/// In the function's own names, with its conditions: `sum(k * x) >= sum(x) when x >= 1`.
[[nodiscard]] std::string statement_of(const Law& law, const Function& function);

/// The two sides of the claim, as the statement has them.
[[nodiscard]] std::string side_text(const Term& side, const Law& law, const Function& function);

/// The law in words, for Segura's template.
[[nodiscard]] Description description_of(const Law& law, const Function& function);

} // namespace metarel::laws
