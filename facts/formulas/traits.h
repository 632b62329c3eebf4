#pragma once

#include "core/target.h"
#include "facts/formulas/formulas.h"
#include "facts/formulas/trait.h"

#include <optional>
#include <vector>

namespace metarel::facts {

/// What the signature and the formulas say about one target, in ascending order. `sorts` is
/// whether the value facts have found a sort, and nothing unknown.
[[nodiscard]] std::vector<Fact> traits_of(const std::optional<Formulas>& formulas,
                                          const Signature& signature, const Target& target,
                                          bool sorts);

} // namespace metarel::facts
