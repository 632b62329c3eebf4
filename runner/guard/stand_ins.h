#pragma once

#include <string_view>

namespace metarel::runner {

/// What the user's code gets in place of a library function that allocates, ends the process or
/// starts another. Null for any other symbol.
[[nodiscard]] void* stand_in_for(std::string_view symbol);

/// Frees what the user's code allocated, on either heap. The storage of an argument is left alone.
void release_block(void* block);

} // namespace metarel::runner
