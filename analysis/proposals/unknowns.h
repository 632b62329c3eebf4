#pragma once

#include "analysis/bench/bench.h"
#include "laws/proposals/templates.h"

#include <optional>

namespace metarel::analysis {

/// Chooses the `p` of a template's law, for each element of a fixed size by itself. Where the
/// template allows it, the law is cut down to the elements that agree. Nothing if none does.
[[nodiscard]] std::optional<Law> settle_unknowns(Law law, const laws::Template& from, Bench& bench);

} // namespace metarel::analysis
