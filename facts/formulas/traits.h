#pragma once

#include "core/target.h"
#include "facts/formulas/formulas.h"
#include "facts/formulas/trait.h"

#include <optional>
#include <vector>

namespace metarel::facts {

/// What the signature and the formulas say about one target, in ascending order.
[[nodiscard]] std::vector<Fact> traits_of(const std::optional<Formulas>& formulas,
                                          const Signature& signature, const Target& target);

} // namespace metarel::facts
