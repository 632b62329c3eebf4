#pragma once

#include "core/bound_relation.h"
#include "core/signature.h"

#include <optional>
#include <string>

namespace metarel::relations {

/// Why the relation makes no sense for the function's types and shapes, as a clause such as
/// "n is unsigned, so it cannot be negated". Nothing if it does make sense.
[[nodiscard]] std::optional<std::string> misfit(const BoundRelation& relation,
                                                const Signature& signature);

/// The rules that only the catalogue follows: resizing needs a scalar output, for example.
[[nodiscard]] bool suits_catalogue(const BoundRelation& relation, const Signature& signature);

} // namespace metarel::relations
