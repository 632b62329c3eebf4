#pragma once

#include "core/bound_relation.h"

#include <optional>

namespace metarel::relations {

/// The relation that makes `first`'s change and then `second`'s, in one follow-up. Its id is
/// `first+second`. Nothing unless both are equalities of one follow-up on the same target, and the
/// first one's follow-up is always a valid source for the second.
[[nodiscard]] std::optional<BoundRelation> compose(const BoundRelation& first,
                                                   const BoundRelation& second);

} // namespace metarel::relations
