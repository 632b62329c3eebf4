#pragma once

#include "core/results.h"

#include <cstddef>
#include <span>
#include <vector>

namespace metarel::analysis {

/// A small set of relations that kills every killed mutant, as indices in the order of choice.
/// Among equals it prefers a family that is not yet in the set, then a relation that no other
/// implies, an equality, and one that no template proposed.
[[nodiscard]] std::vector<std::size_t> select_relations(std::span<const MutantResult> mutants,
                                                        std::span<const RelationResult> relations);

} // namespace metarel::analysis
