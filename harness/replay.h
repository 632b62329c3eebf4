#pragma once

#include "core/function.h"
#include "core/value.h"

#include <string>

namespace metarel::harness {

/// One call of a function's adapter, as statements that can be pasted: the arguments become
/// variables, and its body follows. Empty unless it `makes_calls`, and if an argument has no simple
/// text.
[[nodiscard]] std::string replay_of(const Function& function, const Values& arguments);

} // namespace metarel::harness
