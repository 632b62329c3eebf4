#pragma once

#include "relations/catalogue.h"

#include <span>
#include <string>

namespace metarel::report {

/// What `metarel relations` prints: the built-in relations, then the user's own.
[[nodiscard]] std::string catalogue_text(const relations::Catalogue& catalogue,
                                         std::span<const relations::Relation> own, bool colour);
[[nodiscard]] std::string catalogue_json(const relations::Catalogue& catalogue,
                                         std::span<const relations::Relation> own);

} // namespace metarel::report
