#pragma once

#include "extractor/frontend/unit/extender.h"

#include <vector>

namespace metarel::extractor {

/// The instances of a function template or a class template for `double` and for `float`, as far as
/// they compile. A function that takes neither is tried for `int`, and a class for a vector of
/// them.
[[nodiscard]] std::vector<clang::FunctionDecl*> instantiate_unasked(clang::Decl& pattern,
                                                                    Extender& extender);

/// Each member of a class and of its nested classes that compiles. Member templates are given the
/// number type.
[[nodiscard]] std::vector<clang::FunctionDecl*>
instantiate_members(clang::QualType type, clang::QualType number, Extender& extender);

/// Returns the instance with its code, or null if that does not compile or is not in this file.
clang::FunctionDecl* define(clang::FunctionDecl& function, Extender& extender);

} // namespace metarel::extractor
