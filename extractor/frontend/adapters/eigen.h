#pragma once

#include "extractor/frontend/adapters/containers.h"

namespace metarel::extractor {

/// Eigen's dense matrices, arrays, expressions, views and quaternions. Their constructors are
/// templates, and their sizes are constants, so their members alone would not show what they are.
[[nodiscard]] std::optional<Container> eigen_container_of(QualType type, MemberIndex& index);

} // namespace metarel::extractor
