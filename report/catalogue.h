#pragma once

#include "laws/notation/catalogue.h"
#include "laws/proposals/templates.h"

#include <span>
#include <string>

namespace metarel::report {

/// What `metarel relations` prints: the built-in relations, then the user's own.
[[nodiscard]] std::string catalogue_text(const laws::Catalogue& catalogue,
                                         const laws::Templates& templates,
                                         std::span<const laws::Relation> own, bool colour);
[[nodiscard]] std::string catalogue_json(const laws::Catalogue& catalogue,
                                         const laws::Templates& templates,
                                         std::span<const laws::Relation> own);

} // namespace metarel::report
