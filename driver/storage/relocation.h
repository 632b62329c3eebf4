#pragma once

#include "core/results.h"
#include "extractor/snapshot/source_spans.h"

#include <span>

namespace metarel::driver {

/// Moves every line of a result from where the definitions were to where they are now. Both lists
/// hold the same definitions in the same order. Returns false, and spoils the result, if it
/// holds a line that cannot be followed. A result's text never names a line, so it stays as it is.
[[nodiscard]] bool relocate(FunctionResult& result, std::span<const extractor::SourceSpan> before,
                            std::span<const extractor::SourceSpan> now);

} // namespace metarel::driver
