#pragma once

#include "extractor/signature/prototype.h"

namespace metarel::extractor::signature {

/// Fills in the sizes that the source gives array parameters, as in `double v[3]`, `double x[n]`
/// and `vec3 v`. Debug info has only the pointers that they decay to, so this reads the source
/// text, and does nothing where that is missing.
void read_declared_sizes(const llvm::Function& function, std::vector<Parameter>& parameters);

} // namespace metarel::extractor::signature
