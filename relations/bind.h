#pragma once

#include "core/bound_relation.h"
#include "core/function.h"
#include "relations/catalogue.h"
#include "relations/notation.h"

#include <span>
#include <vector>

namespace metarel::relations {

/// Every built-in relation on every target to which it applies, those of the default target first.
[[nodiscard]] std::vector<BoundRelation> bind(const Catalogue& catalogue, const Function& function);

/// A user's relation, once for each output that it can compare. `peers` are the other functions
/// that it may call (see `called_names`), with their signatures. Throws `UserError` with the cause
/// where it does not fit the function.
[[nodiscard]] std::vector<BoundRelation> bind(const Relation& relation, const Function& function,
                                              std::span<const Function> peers = {});

} // namespace metarel::relations
