#pragma once

#include "model/features/example.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace metarel::testing {

inline constexpr Fact odd_fact{1, 1};
inline constexpr unsigned telling_line = 4;

/// A chain of random operations, one a line. `has.root` holds where a square root stands on
/// `telling_line`, and `is.odd` where the focus has `odd_fact`. Each name tells the first of these.
[[nodiscard]] model::Example toy_example(std::uint64_t seed, bool has_root, bool is_odd);

/// Examples of all four kinds in turn.
[[nodiscard]] std::vector<model::Example> toy_corpus(std::size_t size);

} // namespace metarel::testing
