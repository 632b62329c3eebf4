#pragma once

#include "core/function.h"
#include "core/overrides.h"

#include <string>
#include <vector>

namespace llvm {
class Module;
}

namespace metarel::extractor {

/// With a parameter's name after it, the attribute of a function that holds the size with which the
/// source declares that array: a number, or another parameter.
inline constexpr const char* size_mark = "metarel.size.";

/// Fills `function.signature` from debug info and from how the parameters are used.
///
/// A function that has numeric inputs and outputs but cannot be called becomes `not_run`, and its
/// variables still serve prediction. One to which no relation could apply becomes `skipped`. Either
/// way its obstacle says what would mend that. Throws `UserError` for an override that cannot
/// apply.
void infer_signature(llvm::Module& module, Function& function, const SignatureOverrides& overrides);

/// The names that a `ParameterOverride` may have: the parameters, their fields (`p.x`) and
/// `return`.
[[nodiscard]] std::vector<std::string> parameter_names(llvm::Module& module,
                                                       const Function& function);

} // namespace metarel::extractor
