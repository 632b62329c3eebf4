#pragma once

#include <string_view>

namespace metarel::runner {

/// The symbol of an `operator new` that takes from the user's heap whatever `shares_heap` says.
constexpr std::string_view private_new = "metarel.new";

/// What the user's code gets in place of a library function that allocates, reads a clock, the
/// environment or the system's randomness, ends the process or starts another. Null for any other
/// symbol.
[[nodiscard]] void* stand_in_for(std::string_view symbol);

} // namespace metarel::runner
