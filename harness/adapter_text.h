#pragma once

#include "core/adapter.h"

#include <string>

namespace metarel::harness {

/// The adapter's support, and then its definition after `linkage`. The plugin of clang compiles
/// this too.
[[nodiscard]] std::string definition_of(const Adapter& adapter, const std::string& linkage);

} // namespace metarel::harness
