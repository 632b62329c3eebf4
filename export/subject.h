#pragma once

#include "export/native_call.h"
#include "export/suite.h"

#include <string>

namespace metarel::gtest {

/// The function's declaration, and `subject()`, which describes it to the support code.
[[nodiscard]] std::string write_subject(const Suite& suite, const NativeCall& call);

[[nodiscard]] std::string form_literal(Form form);

/// The same for the brief style. Without a `call`, the function's declaration has to say all.
[[nodiscard]] std::string
write_brief_subject(const Suite& suite, const std::optional<NativeCall>& call, bool is_declared);

} // namespace metarel::gtest
