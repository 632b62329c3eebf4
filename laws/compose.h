#pragma once

#include "core/law.h"

#include <optional>

namespace metarel::laws {

/// The relation that makes `first`'s change and then `second`'s, in one follow-up. Its id is
/// `first+second`. Nothing unless both are equalities of one follow-up on the same target, and the
/// first one's follow-up is always a valid source for the second.
[[nodiscard]] std::optional<Law> compose(const Law& first, const Law& second);

} // namespace metarel::laws
