#pragma once

#include "core/law.h"
#include "core/signature.h"

#include <optional>
#include <string>

namespace metarel::laws {

/// Why the relation makes no sense for the function's types and shapes, as a clause such as
/// "n is unsigned, so it cannot be negated". Nothing if it does make sense.
[[nodiscard]] std::optional<std::string> misfit(const Law& law, const Signature& signature);

/// The rules that only the catalogue follows: resizing needs a scalar output, for example.
[[nodiscard]] bool suits_catalogue(const Law& law, const Signature& signature);

} // namespace metarel::laws
