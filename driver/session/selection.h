#pragma once

#include "core/function.h"
#include "core/results.h"

#include <span>
#include <string>
#include <vector>

namespace metarel::driver {

/// Whether one of the globs matches the name, with or without its scopes and template arguments,
/// the symbol, or `FILE:NAME`. No glob at all matches every function.
[[nodiscard]] bool is_wanted(const Function& function, std::span<const std::string> globs);

/// The wanted functions of one unit that fall to a shard. The shards take turns.
[[nodiscard]] std::vector<Function> share_of(std::span<const Function> functions,
                                             std::span<const std::string> globs, Shard shard);

/// A sentence, with a suggestion, for each glob that matches none of the functions.
[[nodiscard]] std::vector<std::string> unmatched_globs(std::span<const Function> functions,
                                                       std::span<const std::string> globs);

} // namespace metarel::driver
