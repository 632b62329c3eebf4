#pragma once

#include "core/function.h"
#include "core/overrides.h"

namespace metarel::extractor::signature {

/// Gives inputs the forms that their names, the function's name or its comment ask for, such as a
/// unit vector. What only an assertion shows is found by running.
void find_forms(Function& function, const SignatureOverrides& overrides);

} // namespace metarel::extractor::signature
