#pragma once

#include "extractor/project/plain/plain_code.h"

namespace metarel::extractor {

/// Leaves one IEEE operation for each of the source's: none constrained, relaxed, contracted or
/// saturating. Returns whether anything changed.
bool make_floating_point_plain(llvm::Module& module, Origin origin);

} // namespace metarel::extractor
