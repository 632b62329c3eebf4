#pragma once

#include "core/results.h"

#include <string>

namespace metarel::gtest {

/// Statements that declare an `mr::Subject` named `made`, and give it all that the engine needs to
/// draw the function's inputs and read its outputs.
[[nodiscard]] std::string describe_subject(const FunctionResult& result);

} // namespace metarel::gtest
