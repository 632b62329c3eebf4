#pragma once

#include "kernels/features.h"
#include "model/features/example.h"

#include <string>
#include <string_view>
#include <vector>

namespace metarel::model {

/// The words of a name or a sentence in lower case: `rootMeanSq_f32` has root, mean and sq.
/// Numbers, single letters and words such as "the" are left out, but `j1` and `l2` are words.
[[nodiscard]] std::vector<std::string> words_of(std::string_view text);

/// The words of the function's name and comment, alone and joined with what the target is.
/// Empty where the name and the comment have no words.
[[nodiscard]] kernels::Features word_features(const Subject& subject);

} // namespace metarel::model
