#pragma once

#include "export/native_call.h"
#include "export/suite.h"

#include <string>

namespace metarel::gtest {

/// The function's declaration, and `subject()`, which describes it to the support code.
[[nodiscard]] std::string write_subject(const Suite& suite, const NativeCall& call);

[[nodiscard]] std::string form_literal(Form form);

} // namespace metarel::gtest
