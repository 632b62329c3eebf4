#pragma once

#include "model/corpus/corpus_folder.h"
#include "model/storage/model_data.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::model {

/// Covers everything but the `checksum` itself.
[[nodiscard]] Hash checksum_of(const ModelData& model);

/// The text of a model file.
[[nodiscard]] std::string model_to_json(const ModelData& model,
                                        std::span<const KeptCorpus> corpora);

/// Throws `UserError`, naming `source`, for text that is no model, damaged, or of another release.
[[nodiscard]] ModelData model_from_json(std::string_view text, const std::string& source);

/// Reads the kept corpora of a model from any release up to this one. Throws likewise.
[[nodiscard]] std::vector<KeptCorpus> corpora_from_json(std::string_view text,
                                                        const std::string& source);

/// The form in which the build embeds a model: the same JSON on one line, with its blocks of bytes
/// after it as they are.
[[nodiscard]] std::string model_to_image(const ModelData& model);

/// The model borrows the image's bytes. The build made them, so they are not checked.
[[nodiscard]] ModelData model_from_image(std::string_view image);

} // namespace metarel::model
