#pragma once

#include "extractor/frontend/adapters/containers.h"

namespace metarel::extractor {

/// The name of one of Eigen's own class templates.
[[nodiscard]] llvm::StringRef eigen_name_of(QualType type);

/// Eigen's dense matrices, arrays, expressions, views, quaternions and transforms. Their
/// constructors are templates, and their sizes are constants, so their members alone would not show
/// what they are.
[[nodiscard]] std::optional<Container> eigen_container_of(QualType type, MemberIndex& index);

} // namespace metarel::extractor
