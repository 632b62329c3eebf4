#pragma once

#include "analysis/findings/lead.h"

#include <span>
#include <vector>

namespace metarel::analysis {

/// Those that are not zero. `weights.txt` says what each stands for.
[[nodiscard]] std::vector<Clue> clues_of(const Lead& lead, const Examination& examination);

/// The chance that a lead with these clues is a bug.
[[nodiscard]] double confidence_of(std::span<const Clue> clues);

/// What speaks for the lead, for a reader.
[[nodiscard]] std::vector<OrWords<Evidence>> evidence_of(const Lead& lead,
                                                         const Examination& examination);

} // namespace metarel::analysis
