#pragma once

#include "model/features/example.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::model {

/// The example with its graphs in about a twentieth of their memory. Only what kernels see is kept.
[[nodiscard]] Example packed(Example example);
/// The example's subject, with its graphs.
[[nodiscard]] Subject unpacked(const Example& example);

/// The catalogue's examples that are not anonymous, as bytes that are the same for the same ones.
[[nodiscard]] std::string pack_examples(std::span<const Example> examples);
/// Throws `UserError` unless the bytes come from `pack_examples` of this release.
[[nodiscard]] std::vector<Example> unpack_examples(std::string_view bytes);

} // namespace metarel::model
