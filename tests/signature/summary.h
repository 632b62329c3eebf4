#pragma once

#include "core/function.h"

#include <string>

namespace metarel::testing {

/// A signature in one line, such as `x[n:inc] n=length inc=stride >return`.
///
/// `>` marks an output and `<>` what is both. Brackets hold the rows, any columns, and `:` with the
/// stride; a matrix has two pairs. `=` gives a role other than data, `<` the length that bounds it,
/// braces the choices and parentheses the allowed range.
[[nodiscard]] std::string summary_of(const Function& function);

} // namespace metarel::testing
