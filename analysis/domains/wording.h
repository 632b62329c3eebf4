#pragma once

#include "analysis/domains/prober.h"
#include "core/function.h"

#include <string>
#include <string_view>
#include <vector>

// What a survey found, in words.
namespace metarel::analysis {

/// Clauses such as "x >= 0" and "n is even". Empty for a function that takes anything.
[[nodiscard]] std::vector<std::string> domain_clauses(const Function& function);

/// A length as the user knows it: `n`, or `the length of x` if the source does not name it.
[[nodiscard]] std::string size_name(const Signature& signature, VariableId length);

/// Such as `n + 1`.
[[nodiscard]] std::string extent_text(const Signature& signature, const Extent& extent);

/// Why a function cannot be checked, from probes that all failed. `summary` opens the message.
[[nodiscard]] Obstacle obstacle_of(const Function& function, const Probes& probes,
                                   std::string_view summary);

} // namespace metarel::analysis
