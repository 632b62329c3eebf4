#pragma once

#include "core/bound_relation.h"
#include "core/function.h"
#include "core/results.h"

#include <string>
#include <string_view>

namespace metarel::relations {

/// Without scopes or template arguments: `mean` for `stats::mean<float>`.
[[nodiscard]] std::string short_name(std::string_view function);

/// How the shift and the scale are written for this function: c and k, unless parameters have
/// those names.
[[nodiscard]] std::string shift_name(const Signature& signature);
[[nodiscard]] std::string scale_name(const Signature& signature);

/// In the function's own names, with its conditions: `mean(x + c) >= mean(x) when x >= 1 and c >
/// 0`.
[[nodiscard]] std::string statement_of(const BoundRelation& relation, const Function& function);

/// The two sides of the claim, as the statement has them.
[[nodiscard]] std::string side_text(const Expression& side, const BoundRelation& relation,
                                    const Function& function);

/// The relation in words, for Segura's template.
[[nodiscard]] Description description_of(const BoundRelation& relation, const Function& function);

} // namespace metarel::relations
