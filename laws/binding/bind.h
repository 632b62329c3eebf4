#pragma once

#include "core/function.h"
#include "core/law.h"
#include "laws/notation/catalogue.h"
#include "laws/notation/notation.h"

#include <span>
#include <vector>

namespace metarel::laws {

/// Every built-in relation on every target to which it applies, those of the default target first.
[[nodiscard]] std::vector<Law> bind(const Catalogue& catalogue, const Function& function);

/// A user's relation, once for each output that it can compare. `peers` are the other functions
/// that it may call (see `called_names`), with their signatures. Throws `UserError` with the cause
/// where it does not fit the function.
[[nodiscard]] std::vector<Law> bind(const Relation& relation, const Function& function,
                                    std::span<const Function> peers = {});

} // namespace metarel::laws
