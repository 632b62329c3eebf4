#pragma once

#include "analysis/examine.h"
#include "tests/laws/plain_function.h"

#include <string>
#include <vector>

namespace metarel::testing {

/// Examines the function as if the model were sure of the relations `expected`, and of no other.
[[nodiscard]] FunctionResult examined(PlainFunction&& subject,
                                      const std::vector<std::string>& expected = {},
                                      const analysis::Options& options = {});

} // namespace metarel::testing
