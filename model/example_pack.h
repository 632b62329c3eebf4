#pragma once

#include "model/features/example.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::model {

/// The examples as compressed bytes, without what training ignores: nodes' text and lines.
/// `metarel train --save-examples FILE` writes them, for `built_in_examples`.
[[nodiscard]] std::string pack_examples(std::span<const Example> examples);

/// Throws `UserError` for bytes that are damaged or of another format.
[[nodiscard]] std::vector<Example> unpack_examples(std::string_view bytes);

} // namespace metarel::model
