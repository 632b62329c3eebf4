#pragma once

#include "engine/evaluate/trial.h"

#include <functional>

namespace metarel::engine {

/// A pair that is as short and plain as can be found, and for which `still_fails` is true.
[[nodiscard]] Pair shrink_while(const Trial& trial, Pair pair,
                                const std::function<bool(const Pair&)>& still_fails);

/// The same for a pair that broke the relation. The result breaks it too, about as clearly.
[[nodiscard]] Pair shrink(Trial& trial, const Pair& pair);

} // namespace metarel::engine
